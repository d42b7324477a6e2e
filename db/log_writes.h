// SQLite writes each page of a commit to its log with two system calls. This gathers them into a
// few large ones. Within db/ only.
#pragma once

// The name of the VFS, which is registered at the first call. A connection that uses it must have
// `synchronous = FULL`: it is the sync that sends the last of a commit to the file.
const char *pf_log_writes_vfs(void);
