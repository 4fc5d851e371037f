package io.dorisgraph.internal.redis;

import com.google.common.base.Throwables;
import io.dorisgraph.internal.adapter.Adapter;
import io.dorisgraph.internal.adapter.AdapterHost;
import io.dorisgraph.internal.adapter.AdapterSettings;
import io.dorisgraph.internal.adapter.Attachment;
import io.dorisgraph.internal.store.cache.SharedCache;
import io.dorisgraph.internal.value.Texts;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Puts a {@link RedisCache} behind a graph's own caches. */
public final class RedisAdapter implements Adapter {
  @Override
  public String name() {
    return "redis";
  }

  @Override
  public List<String> settings() {
    return List.of("url", "user", "password", "passwordFile", "timeoutMillis");
  }

  @Override
  public Attachment attach(AdapterHost host, AdapterSettings settings) {
    RedisURI address = address(settings);
    String millis = settings.text("timeoutMillis").orElse("100");
    if (!millis.matches("[1-9]\\d{0,4}")) {
      throw settings.invalid(
          "timeoutMillis", "takes a whole number from 1 to 99999, not " + Texts.quote(millis));
    } else if (settings.isPassive()) {
      // A single command would spend longer on connecting than it could gain.
      return () -> {};
    }
    try {
      return new Attached(RedisCache.connect(address, Duration.ofMillis(Long.parseLong(millis))));
    } catch (RedisException e) {
      // A node may also refuse for its own sake: it is loading, or its cluster is down.
      boolean refused =
          Throwables.getRootCause(e) instanceof RedisCommandExecutionException answer
              && String.valueOf(answer.getMessage())
                  .matches("(?s)(NOAUTH|WRONGPASS|NOPERM|ERR AUTH) .*");
      throw refused
          ? settings.unavailable("is not let in", e, "user", "password", "url")
          : settings.unavailable("cannot connect", e, "url");
    }
  }

  private record Attached(RedisCache cache) implements Attachment {
    @Override
    public Optional<SharedCache> sharedCache() {
      return Optional.of(cache);
    }

    @Override
    public void close() {
      cache.close();
    }
  }

  /** No message repeats the URL, in case it holds a password. */
  private static RedisURI address(AdapterSettings settings) {
    String url = settings.required("url", "redis://localhost:6379");
    if (url.contains("@")) {
      throw settings.invalid(
          "url", "must not hold a user or a password; give 'user' and 'passwordFile'");
    }
    RedisURI.Builder address;
    try {
      address = RedisURI.builder(RedisURI.create(url.contains("://") ? url : "redis://" + url));
    } catch (IllegalArgumentException e) {
      throw settings.invalid(
          "url", "is not valid; write it as redis://host:6379/0, or with rediss:// for TLS");
    }
    settings
        .password()
        .ifPresent(
            password ->
                address.withAuthentication(settings.text("user").orElse("default"), password));
    return address.build();
  }
}
