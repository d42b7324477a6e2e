// How every command finds an asset that it is given by its hash.
#pragma once

#include "clients/cli/command.h"

// Makes the daemon at --connect, or else the file at --db, the source of assets.
void pf_cli_find_assets(const pf_args *args);
