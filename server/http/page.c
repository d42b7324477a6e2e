// Serves the page's files.
#include "proto/documents/embedded.h"

#include "server/http/http.h"

extern const pf_embedded_file pf_page_files[]; // those of clients/web

static const char *type_of(const char *name) {
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < PF_COUNT(types); i++)
        if (strcmp(strrchr(name, '.'), types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

pf_status pf_http_page(pf_http_request *request) {
    const char *path = strcmp(request->path, "/") == 0 ? "/index.html" : request->path;
    for (const pf_embedded_file *file = pf_page_files; path[0] == '/' && file->name; file++) {
        if (strcmp(path + 1, file->name) != 0)
            continue;
        bool known = strstr(pf_http_asked(request, "If-None-Match"), file->tag) != NULL;
        pf_http_respond(request, known ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, type_of(file->name),
                        MHD_create_response_from_buffer(file->size, (void *)file->bytes,
                                                        MHD_RESPMEM_PERSISTENT));
        pf_http_header(request, "ETag", file->tag);
        return PF_OK;
    }
    return PF_FAIL(&request->error, PF_NOT_FOUND, NULL, "there is no route '%s'", path);
}
