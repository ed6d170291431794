# The video codecs.
LIBRARIES += openh264 vpx
