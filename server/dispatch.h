// Turns request lines into calls of the modules' methods.
#pragma once

#include "server/session.h"

// Starts the request, or the batch, on one line.
void pf_session_take_line(pf_session *session, pf_span line);
