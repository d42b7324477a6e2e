suites += {
  'core_episode': files('episode.c'),
  'core_json': files('json.c'),
  'core_processors': files('processors.c'),
  'core_rng': files('rng.c'),
  'core_words': files('words.c'),
}
