# DorisGraph in Apache's own Gremlin Server 3.8.1. docs/installing.md says how to start it.
# That server runs any Groovy that a client sends, so keep it on loopback or give it a login.
host: 127.0.0.1
port: 8182
channelizer: org.apache.tinkerpop.gremlin.server.channel.WsAndHttpChannelizer
graphs:
  graph: conf/dorisgraph.properties
scriptEngines:
  gremlin-lang: {}
  gremlin-groovy:
    plugins:
      org.apache.tinkerpop.gremlin.server.jsr223.GremlinServerGremlinPlugin: {}
      io.dorisgraph.jsr223.DorisGraphGremlinPlugin: {}
      # This script comes with the server, and binds g.
      org.apache.tinkerpop.gremlin.jsr223.ScriptFileGremlinPlugin:
        files: [scripts/empty-sample.groovy]
serializers:
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
  - className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
    config: { serializeResultToString: true }
