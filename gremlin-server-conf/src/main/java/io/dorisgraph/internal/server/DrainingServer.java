package io.dorisgraph.internal.server;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.bolt.BoltEndpoint;
import io.dorisgraph.internal.server.drivers.Formats;
import io.dorisgraph.internal.server.flight.FlightEndpoint;
import io.dorisgraph.internal.server.http.OperatorRoutes;
import io.dorisgraph.internal.server.http.Origins;
import io.dorisgraph.internal.server.load.ServedLoads;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.value.Texts;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.server.GremlinServer;
import org.apache.tinkerpop.gremlin.server.util.ServerGremlinExecutor;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Gremlin Server that answers its running requests before it stops, where the stock one closes
 * their connections first. Its shutdown hook stops it in the same way.
 */
public final class DrainingServer extends GremlinServer {
  private static final Logger LOG = LoggerFactory.getLogger(DrainingServer.class);
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(1);

  private final GuardedChannelizer.Parts parts;
  private @Nullable CompletableFuture<Void> stopped;
  private volatile @Nullable FlightEndpoint flight;
  private volatile @Nullable BoltEndpoint bolt;

  private DrainingServer(GuardedChannelizer.Parts parts, Map<String, ? extends Graph> graphs) {
    super(parts.settings());
    this.parts = parts;
    ServerGremlinExecutor executor = getServerGremlinExecutor();
    executor.addHostOption(GuardedChannelizer.Parts.class.getName(), parts);
    graphs.forEach(executor.getGraphManager()::putGraph);
    parts.dispatcher().meters().gauge("connections", executor::getChannelCount);
  }

  /** Starts serving the graphs, each under its name. It closes them when it stops. */
  public static DrainingServer start(
      Map<String, ? extends Graph> graphs,
      ServerSettings settings,
      Optional<AccessControl> access) {
    boolean loopback = Addresses.isLoopback(settings.host);
    checkExposure(settings, loopback, access.isPresent());
    Origins origins = new Origins(settings, access.isPresent(), loopback);
    Formats formats = new Formats(settings.serializers);
    settings.port = Addresses.freePort(settings.host, settings.port, "--port");
    settings.channelizer = GuardedChannelizer.class.getName();
    Dispatcher dispatcher = new Dispatcher(settings, graphs, access);
    DrainingServer server =
        new DrainingServer(
            new GuardedChannelizer.Parts(
                settings,
                formats,
                dispatcher,
                new Logins(access),
                origins,
                new OperatorRoutes(dispatcher),
                new ServedLoads(dispatcher, settings)),
            graphs);
    try {
      server.start().join();
      // Netty would start these when first needed, too late for 'serve' to watch them.
      ((EventLoopGroup) server.getServerGremlinExecutor().getScheduledExecutorService())
          .forEach(loop -> loop.execute(() -> {}));
      if (settings.flightPort != null) {
        settings.flightPort =
            Addresses.freePort(settings.host, settings.flightPort, "--flight-port");
        server.flight =
            FlightEndpoint.start(settings, settings.flightPort, dispatcher, server.parts.logins());
      }
      if (settings.boltPort != null) {
        settings.boltPort = Addresses.freePort(settings.host, settings.boltPort, "--bolt-port");
        server.bolt =
            BoltEndpoint.start(settings, settings.boltPort, dispatcher, server.parts.logins());
      }
      return server;
    } catch (DorisGraphException e) {
      server.stop().join();
      throw e;
    } catch (Exception e) {
      server.stop().join();
      String cause = Throwables.getRootCause(e).getMessage();
      throw settings.isSecure()
          ? new DorisGraphException(
              ErrorCode.INVALID_INPUT,
              "cannot start TLS ("
                  + cause
                  + "); check ssl.keyStore, and its password in DORISGRAPH_KEYSTORE_PASSWORD",
              e)
          : new DorisGraphException(
              ErrorCode.ADDRESS_UNAVAILABLE,
              "cannot serve on port " + settings.port + ": " + cause,
              e);
    }
  }

  @Override
  public synchronized CompletableFuture<Void> stop() {
    if (stopped == null) {
      Duration patience = Duration.ofMillis(parts.settings().stopTimeout);
      Stopwatch watch = Stopwatch.createStarted();
      parts.dispatcher().drain(patience);
      parts.loads().drain(patience.minus(watch.elapsed()));
      flush(Comparators.max(patience.minus(watch.elapsed()), LAST_ANSWERS));
      Optional.ofNullable(flight)
          .ifPresent(
              port -> port.stop(Comparators.max(patience.minus(watch.elapsed()), LAST_ANSWERS)));
      Optional.ofNullable(bolt)
          .ifPresent(
              port -> port.stop(Comparators.max(patience.minus(watch.elapsed()), LAST_ANSWERS)));
      stopped = super.stop().thenRun(parts.logins()::close).thenRun(parts.dispatcher()::close);
    }
    return stopped;
  }

  /**
   * Waits for clients to read what is left for them. An empty write ends when those before it have.
   */
  private void flush(Duration patience) {
    ServerGremlinExecutor executor = getServerGremlinExecutor();
    Stopwatch watch = Stopwatch.createStarted();
    for (int quiet = 0; quiet < 2 && watch.elapsed().compareTo(patience) < 0; ) {
      executor
          .getChannels()
          .writeAndFlush(Unpooled.EMPTY_BUFFER)
          .awaitUninterruptibly(patience.minus(watch.elapsed()).toMillis());
      quiet = executor.getPausedChannelCount() == 0 ? quiet + 1 : 0;
    }
  }

  private static void checkExposure(ServerSettings settings, boolean loopback, boolean hasUsers) {
    if (!loopback && !hasUsers && !settings.allowAnonymous) {
      throw new DorisGraphException(
          ErrorCode.FORBIDDEN,
          "on "
              + Texts.quote(settings.host)
              + ", anyone who can reach this machine could read and write; give --users, or else --allow-anonymous");
    } else if (!loopback && hasUsers && !settings.isSecure()) {
      LOG.warn("Passwords cross the network in the clear, unless a proxy adds TLS or 'ssl' is set");
    }
  }
}
