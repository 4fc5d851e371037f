package io.dorisgraph.server;

import com.google.common.collect.Collections2;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.server.DrainingServer;
import io.dorisgraph.internal.server.access.StoredAccessControl;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.duckdb.DataFolder;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.users.UserStore;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An embedded Gremlin Server. It speaks WebSocket and HTTP on one port, and runs bytecode and
 * gremlin-lang but never code. It owns the graphs that it is given, and closes them when it stops
 * or fails to start.
 *
 * <p>Its settings are changes to gremlin-server.yaml, such as {@code port}, where 0 picks a free
 * one.
 */
public final class DorisGraphServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DorisGraphServer.class);

  private final DrainingServer server;
  private final ServerSettings settings;
  private final Optional<UserStore> users;

  private DorisGraphServer(
      DrainingServer server, ServerSettings settings, Optional<UserStore> users) {
    this.users = users;
    this.server = server;
    this.settings = settings;
  }

  /** Serves one graph, whose traversal source is {@code g}. */
  public static DorisGraphServer start(DorisGraph graph, Map<String, ?> settings) {
    return start(Map.of(Request.DEFAULT_SOURCE, graph), settings);
  }

  /** Serves several graphs, by the names of their traversal sources. */
  public static DorisGraphServer start(Map<String, DorisGraph> graphs, Map<String, ?> settings) {
    return start(graphs, settings, Optional.empty());
  }

  /** The same, with users from elsewhere than the file that the setting {@code users} names. */
  public static DorisGraphServer start(
      Map<String, DorisGraph> graphs, Map<String, ?> settings, AccessControl access) {
    return start(graphs, settings, Optional.of(access));
  }

  private static DorisGraphServer start(
      Map<String, DorisGraph> graphs, Map<String, ?> changes, Optional<AccessControl> given) {
    Optional<UserStore> users = Optional.empty();
    try {
      ServerSettings settings = ServerSettings.with(changes);
      if (given.isPresent() && settings.users != null) {
        throw new DorisGraphException(
            ErrorCode.INVALID_ARGUMENT,
            "give either an AccessControl or the setting 'users', not both");
      }
      users =
          Optional.ofNullable(settings.users)
              .map(
                  where ->
                      StoredAccessControl.open(
                          where,
                          () ->
                              Collections2.transform(graphs.values(), DorisGraph::configuration)));
      Optional<AccessControl> access =
          users.<AccessControl>map(StoredAccessControl::new).or(() -> given);
      DrainingServer server = DrainingServer.start(graphs, settings, access);
      graphs.values().forEach(graph -> announce(graph, settings));
      return new DorisGraphServer(server, settings, users);
    } catch (RuntimeException e) {
      users.ifPresent(UserStore::close);
      graphs.values().forEach(DorisGraph::close);
      throw e;
    }
  }

  private static URI address(ServerSettings settings, String host) {
    return URI.create(
        (settings.isSecure() ? "wss://" : "ws://")
            + HostAndPort.fromParts(host, settings.port)
            + "/gremlin");
  }

  private static void announce(DorisGraph graph, ServerSettings settings) {
    StoreSettings store = Database.of(graph).settings();
    if (store.url() == null && store.mapping() == null) {
      boolean isEverywhere =
          InetAddresses.isInetAddress(settings.host)
              && InetAddresses.forString(settings.host).isAnyLocalAddress();
      try {
        DataFolder.announceServer(
            store.folder(), address(settings, isEverywhere ? "localhost" : settings.host));
      } catch (IOException e) {
        LOG.warn("Commands will not be told that this server has {}", store.folder(), e);
      }
    }
  }

  /** The address for WebSocket drivers. HTTP clients use the same host and port. */
  public URI uri() {
    return address(settings, settings.host);
  }

  /** The address for Arrow Flight, if the setting {@code flightPort} has asked for one. */
  public Optional<URI> flightUri() {
    return address(settings.isSecure() ? "grpc+tls" : "grpc", settings.flightPort);
  }

  /** The address for Neo4j's drivers, if the setting {@code boltPort} has asked for one. */
  public Optional<URI> boltUri() {
    return address(settings.isSecure() ? "bolt+s" : "bolt", settings.boltPort);
  }

  private Optional<URI> address(String scheme, @Nullable Integer port) {
    return Optional.ofNullable(port)
        .map(number -> URI.create(scheme + "://" + HostAndPort.fromParts(settings.host, number)));
  }

  /**
   * Takes no new requests, lets the running ones end within {@code stopTimeout}, and closes the
   * graphs.
   */
  @Override
  public void close() {
    server.stop().join();
    users.ifPresent(UserStore::close);
  }
}
