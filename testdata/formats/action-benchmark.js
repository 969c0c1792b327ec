window.BENCHMARK_DATA = {
  "lastUpdate": 1772445600000,
  "repoUrl": "https://example.com/shop",
  "entries": {
    "Shop": [
      {
        "commit": {"id": "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567", "author": {"name": "Ann", "email": "ann@example.com"}},
        "date": 1772359200000,
        "tool": "customBiggerIsBetter",
        "benches": [{"name": "orders", "value": 70, "unit": "orders", "range": "3", "extra": "first"}]
      },
      {
        "commit": {"id": "f9e8d7c6b5a40312f9e8d7c6b5a40312f9e8d7c6", "author": {"name": "Ann", "email": "ann@example.com"}},
        "date": 1772445600000,
        "tool": "customBiggerIsBetter",
        "benches": [{"name": "orders", "value": "75", "unit": "orders"}]
      }
    ]
  }
}
