ai_sources += files('charts.c', 'page.c', 'table.c')
