// asset.get.
#include "db/assets.h"
#include "db/queries/queries.h"

const pf_field pf_asset_get_fields[] = {
    {"asset", PF_FIELD_STRING, "The asset's hash.", .required = true},
    {0},
};

pf_status pf_query_asset_get(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_asset_get_fields, "parameter", error));
    return pf_db_asset_write(sql, pf_get_string(params, "asset", ""), result, error);
}
