// The state behind pf_log, which server.c makes and tends.
#pragma once

#include "server/context.h"

typedef struct pf_logger pf_logger;

pf_logger *pf_logger_create(void);
void pf_logger_tally(pf_server *server); // logs what was only counted
void pf_logger_free(pf_logger *logger);
