package io.dorisgraph.internal.redis;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import io.dorisgraph.internal.store.cache.SharedCache;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.Value;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.async.RedisStringAsyncCommands;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Texts in Redis. When it fails or is slow, it is left alone for a while, and holds nothing. */
final class RedisCache implements SharedCache {
  private static final Logger LOG = LoggerFactory.getLogger(RedisCache.class);
  private static final Duration CONNECTING = Duration.ofSeconds(5);
  private static final Duration REST = Duration.ofSeconds(2);

  /** What a Redis that has stopped reading can cost the heap. */
  private static final int MAX_UNANSWERED = 1_000;

  /** Their slots differ, so a cluster's node refuses to read both at once. */
  private static final String[] PROBE = {"query:probe", "schema:probe"};

  private final AbstractRedisClient client;
  private final StatefulConnection<String, String> connection;
  private final RedisStringAsyncCommands<String, String> commands;
  private final Duration patience;
  private final AtomicBoolean failing = new AtomicBoolean();
  private volatile long restsUntil = System.nanoTime();

  private RedisCache(
      AbstractRedisClient client,
      StatefulConnection<String, String> connection,
      RedisStringAsyncCommands<String, String> commands,
      Duration patience) {
    this.client = client;
    this.connection = connection;
    this.commands = commands;
    this.patience = patience;
  }

  /** The address may be any node of a cluster. */
  static RedisCache connect(RedisURI address, Duration patience) {
    address.setTimeout(CONNECTING);
    RedisClient client = RedisClient.create(resources(), address);
    client.setOptions(options());
    try {
      StatefulRedisConnection<String, String> connection = client.connect();
      // A user may be let in, and still not be allowed to read.
      connection.sync().mget(PROBE);
      return new RedisCache(client, connection, connection.async(), patience);
    } catch (RuntimeException e) {
      shutDown(client);
      if (Strings.nullToEmpty(e.getMessage()).matches("(?s)(CROSSSLOT|MOVED|CLUSTERDOWN) .*")) {
        return connectToCluster(address, patience);
      }
      throw e;
    }
  }

  /** This client splits a read by slots, and follows a slot that moves. */
  private static RedisCache connectToCluster(RedisURI address, Duration patience) {
    RedisClusterClient client = RedisClusterClient.create(resources(), address);
    client.setOptions(
        ClusterClientOptions.builder(options())
            .topologyRefreshOptions(
                ClusterTopologyRefreshOptions.builder()
                    .enableAllAdaptiveRefreshTriggers()
                    .enablePeriodicRefresh()
                    .build())
            .build());
    try {
      StatefulRedisClusterConnection<String, String> connection = client.connect();
      connection.sync().mget(PROBE);
      return new RedisCache(client, connection, connection.async(), patience);
    } catch (RuntimeException e) {
      shutDown(client);
      throw e;
    }
  }

  private static ClientResources resources() {
    return ClientResources.builder()
        .reconnectDelay(Delay.constant(Duration.ofSeconds(1)))
        .ioThreadPoolSize(2)
        .computationThreadPoolSize(2)
        .build();
  }

  private static ClientOptions options() {
    return ClientOptions.builder()
        // By default Lettuce queues commands without limit until it has reconnected.
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
        .requestQueueSize(MAX_UNANSWERED)
        .timeoutOptions(TimeoutOptions.enabled(CONNECTING))
        .socketOptions(SocketOptions.builder().connectTimeout(CONNECTING).keepAlive(true).build())
        .build();
  }

  @Override
  public Map<String, String> get(List<String> keys) {
    if (isResting()) {
      return Map.of();
    }
    try {
      List<KeyValue<String, String>> values =
          commands
              .mget(keys.toArray(String[]::new))
              .get(patience.toMillis(), TimeUnit.MILLISECONDS);
      failing.set(false);
      return values.stream()
          .filter(Value::hasValue)
          .collect(Collectors.toMap(KeyValue::getKey, Value::getValue));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException | RuntimeException e) {
      restsUntil = System.nanoTime() + REST.toNanos();
      if (!failing.getAndSet(true)) {
        LOG.warn(
            "Redis does not answer in time, so reads go to the engine until it does: {}",
            Throwables.getRootCause(e).toString());
      }
    }
    return Map.of();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // An entry that is lost is only read again.
  public void put(Map<String, String> entries, Duration life) {
    if (!isResting()) {
      entries.forEach((key, text) -> commands.psetex(key, life.toMillis(), text));
    }
  }

  void close() {
    // Left to the client, the connections to a cluster's nodes are closed twice, with a warning.
    connection.close();
    shutDown(client);
  }

  private boolean isResting() {
    return System.nanoTime() - restsUntil < 0;
  }

  private static void shutDown(AbstractRedisClient client) {
    client.shutdown();
    client.getResources().shutdown(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
  }
}
