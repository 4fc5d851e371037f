package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.server.DorisGraphServer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.Settings;

/** A graph behind a Gremlin Server on loopback, asked through the stock driver. */
final class Served {
  private Served() {}

  static Contender dorisGraph(Site site) {
    DorisGraphServer server = DorisGraphServer.start(DorisGraphs.graph(site), Map.of("port", 0));
    return new IndexedContender(connect(server.uri().getPort(), Dialect.DORISGRAPH, server));
  }

  static Contender tinkerGraph(Site site, Dataset dataset) throws Exception {
    Settings settings = new Settings();
    settings.host = InetAddress.getLoopbackAddress().getHostAddress();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      settings.port = free.getLocalPort();
    }
    settings.scriptEngines = Map.of();
    settings.gremlinPool = 8;
    GremlinServer server = new GremlinServer(settings);
    server
        .getServerGremlinExecutor()
        .getGraphManager()
        .putTraversalSource("g", TinkerGraphs.load(site, dataset).traversal());
    server.start().join();
    return connect(settings.port, Dialect.TINKERPOP, () -> server.stop().join());
  }

  private static GremlinContender connect(int port, Dialect dialect, AutoCloseable server) {
    Cluster cluster =
        Cluster.build(InetAddress.getLoopbackAddress().getHostAddress())
            .port(port)
            .minConnectionPoolSize(Peer.CLIENTS)
            .maxConnectionPoolSize(Peer.CLIENTS)
            .create();
    GraphTraversalSource g =
        AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(cluster));
    return new GremlinContender(
        new Source(g, null),
        dialect,
        false,
        () -> {
          cluster.close();
          server.close();
        });
  }
}
