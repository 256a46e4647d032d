orr_fuzzer(session USES rig)
orr_fuzzer(ticket USES session)
