LIBRARIES += libzip
