# The server's settings, with their defaults. A file given with --config replaces those that it
# names. docs/operations.md explains them. Times are in milliseconds.
host: 127.0.0.1
port: 8182
# The port for Arrow Flight, if one is wanted.
flightPort: null
# The port for Bolt, if one is wanted. Neo4j's drivers look at 7687.
boltPort: null

# The file that 'dorisgraph user' writes. Without one, no one logs in and anyone may do anything.
users: null
# Whether to serve beyond loopback all the same.
allowAnonymous: false
# The web pages that may use the server, such as https://app.example.com.
allowedOrigins: []
# Gremlin Server's own TLS settings: { enabled: true, keyStore: server.p12 }.
ssl: null

# The bytes of a request, how deep it nests, and its bindings.
maxContentLength: 10485760
maxNesting: 128
maxParameters: 1024
maxInitialLineLength: 65536
maxHeaderSize: 8192
# The time of a request that sets none, and the most that one may set. 0 is no limit.
evaluationTimeout: 30000
maxEvaluationTimeout: 3600000
# Requests that run at once, and those that may wait. They mostly wait for the engine, so there are
# more than cores.
gremlinPool: 16
maxWorkQueueSize: 1024
# How full the heap may be before what holds most of it is ended.
maxHeapPercent: 75
# Results that wait for one client, on disk.
maxResultMegabytes: 1024
maxTransactions: 256
transactionIdleTimeout: 600000
# Loads that clients stream in at once.
maxLoads: 4

# Requests that take longer are logged, with their SQL. 0 logs none.
slowQueryTime: 1000
# How long running requests may go on once the server is told to stop.
stopTimeout: 20000
# When to ping a silent client, and when to give it up. 0 is never.
keepAliveInterval: 0
idleConnectionTimeout: 0

threadPoolWorker: 2
resultIterationBatchSize: 256
serializers:
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
  # For the console's :remote command.
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
    config: { serializeResultToString: true }
  # The first of these also answers to application/json.
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3
    config: { ioRegistries: [org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3] }
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphSONUntypedMessageSerializerV3
    config: { ioRegistries: [org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3] }
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV2
    config: { ioRegistries: [org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV2] }
