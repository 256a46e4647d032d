add_executable(bench_csharp hooks.c)
orr_link(bench_csharp USES csharp)
orr_export(bench_csharp kernel world)
