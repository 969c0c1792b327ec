benchmarks:
- type_: generative_benchmark
  id_: y-1
  args:
    strategy:
      type_: concurrent
      streams: 2
  worker:
    backend_model: demo/chat-1b
    backend_info:
      headers:
        Authorization: Bearer PLANTED
  metrics:
    request_latency:
      successful:
        mean: 1.75
  requests:
    successful:
    - prompt: PLANTED
  start_time: 1772359200.0
