package io.dorisgraph.internal.server.flight;

import io.dorisgraph.internal.columnar.ArrowMemory;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.server.settings.Tls;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyServerBuilder;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The port for Arrow Flight, under the server's users, TLS and limits. */
public final class FlightEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(FlightEndpoint.class);

  /** gRPC logs through the JDK, and would report each client that hangs up. */
  private static final java.util.logging.Logger GRPC =
      java.util.logging.Logger.getLogger("io.grpc");

  private static final int MAX_CALLS_PER_CONNECTION = 16;

  private final BufferAllocator memory;
  private final FlightServer server;

  private FlightEndpoint(BufferAllocator memory, FlightServer server) {
    this.memory = memory;
    this.server = server;
  }

  public static FlightEndpoint start(
      ServerSettings settings, int port, Dispatcher dispatcher, Logins logins)
      throws IOException, GeneralSecurityException {
    GRPC.setLevel(java.util.logging.Level.OFF);
    SslContext tls = settings.isSecure() ? Tls.of(settings.ssl, GrpcSslContexts::configure) : null;
    BufferAllocator memory = ArrowMemory.open();
    BearerTokens tokens = new BearerTokens(logins);
    FlightServer server =
        FlightServer.builder(
                memory,
                Location.forGrpcInsecure(settings.host, port),
                new GremlinFlights(dispatcher, logins, tokens, memory, settings))
            .headerAuthenticator(tokens)
            .maxInboundMessageSize(settings.maxContentLength)
            .transportHint(
                "grpc.builderConsumer",
                (Consumer<NettyServerBuilder>)
                    builder ->
                        builder
                            .sslContext(tls)
                            .maxConcurrentCallsPerConnection(MAX_CALLS_PER_CONNECTION)
                            .maxInboundMetadataSize(settings.maxHeaderSize))
            .build();
    return new FlightEndpoint(memory, server.start());
  }

  /** Gives clients some time to read what is left for them. */
  public void stop(Duration patience) {
    try {
      server.shutdown();
      server.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
      server.close();
      memory.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IllegalStateException e) {
      LOG.debug("A stream still held memory as the server stopped", e);
    }
  }
}
