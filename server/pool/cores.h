#pragma once

/* How many cores this process can keep busy, given its affinity and its cgroup's quota. */
int cores_usable(void);
