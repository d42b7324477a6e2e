# compare.py runs this, under `./run bench --peers`.
bench_programs += executable('peers_baseline', 'baseline.c', link_with: bench_support,
                             dependencies: cli_dep, build_by_default: false)
