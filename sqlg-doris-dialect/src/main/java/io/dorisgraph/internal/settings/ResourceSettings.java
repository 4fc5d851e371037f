package io.dorisgraph.internal.settings;

import com.google.common.primitives.Longs;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.ConnectionLimits;
import io.dorisgraph.internal.value.Document;
import io.dorisgraph.internal.value.Durations;
import io.dorisgraph.internal.value.Texts;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * The settings of caches, views and limits.
 *
 * @param cacheBytes for all caches together
 * @param ttl how late another program's rows may be seen
 * @param autoViewRows for all automatic views together
 * @param engineMegabytes for the embedded engine; 0 leaves it to the engine
 * @param spillMegabytes on disk, for what does not fit into those; 0 is a share of the free space
 * @param connections to Doris
 * @param retention how long history is kept, if not for ever
 */
public record ResourceSettings(
    long cacheBytes,
    Duration ttl,
    boolean cachesResults,
    long maxViewRows,
    long autoViewRows,
    long maxElementCharacters,
    long engineMegabytes,
    long spillMegabytes,
    ConnectionLimits connections,
    Optional<Duration> retention) {
  public static final String CACHE_MEGABYTES = "dorisgraph.cacheMegabytes";
  public static final String CACHE_TTL_SECONDS = "dorisgraph.cacheTtlSeconds";
  public static final String CACHE_RESULTS = "dorisgraph.cacheResults";
  public static final String MAX_VIEW_ROWS = "dorisgraph.maxViewRows";
  public static final String AUTO_VIEW_ROWS = "dorisgraph.autoViewRows";
  public static final String MAX_ELEMENT_CHARACTERS = "dorisgraph.maxElementCharacters";
  public static final String ENGINE_MEGABYTES = "dorisgraph.engineMegabytes";
  public static final String SPILL_MEGABYTES = "dorisgraph.spillMegabytes";

  public static final String RETENTION = "dorisgraph.world.retention";

  public static final long USUAL_CACHE_MEGABYTES = (Runtime.getRuntime().maxMemory() / 6) >> 20;

  static ResourceSettings of(Configuration settings) {
    return new ResourceSettings(
        number(settings, CACHE_MEGABYTES, USUAL_CACHE_MEGABYTES, Integer.MAX_VALUE) << 20,
        Duration.ofSeconds(number(settings, CACHE_TTL_SECONDS, 10, Integer.MAX_VALUE)),
        flag(settings, CACHE_RESULTS, true),
        number(settings, MAX_VIEW_ROWS, 20_000_000, Long.MAX_VALUE),
        number(settings, AUTO_VIEW_ROWS, 0, Long.MAX_VALUE),
        number(settings, MAX_ELEMENT_CHARACTERS, Document.MAX_LENGTH, Document.MAX_LENGTH),
        number(settings, ENGINE_MEGABYTES, 0, Integer.MAX_VALUE),
        number(settings, SPILL_MEGABYTES, 0, Integer.MAX_VALUE),
        connections(settings),
        read(settings, RETENTION, Durations.EXPECTED, Durations::parse));
  }

  public long elementCacheBytes() {
    return cacheBytes / 4 * 3;
  }

  public long planCacheBytes() {
    return cacheBytes / 8;
  }

  public long resultCacheBytes() {
    return cachesResults ? cacheBytes / 8 : 0;
  }

  static boolean flag(Configuration settings, String key, boolean usual) {
    return read(settings, key, "true or false", BooleanUtils::toBooleanObject).orElse(usual);
  }

  private static ConnectionLimits connections(Configuration settings) {
    ConnectionLimits usual = ConnectionLimits.DEFAULT;
    long most =
        number(
            settings,
            ConnectionLimits.MAX_CONNECTIONS,
            usual.maxConnections(),
            ConnectionLimits.FEWEST_CONNECTIONS,
            10_000);
    return new ConnectionLimits((int) most, usual.patience());
  }

  private static long number(Configuration settings, String key, long usual, long most) {
    return number(settings, key, usual, 0, most);
  }

  private static long number(
      Configuration settings, String key, long usual, long least, long most) {
    return read(
            settings,
            key,
            "a whole number from " + least + " to " + most,
            text ->
                Optional.ofNullable(Longs.tryParse(text.replace("_", "")))
                    .filter(value -> value >= least && value <= most)
                    .orElse(null))
        .orElse(usual);
  }

  private static <V> Optional<V> read(
      Configuration settings, String key, String expected, Function<String, @Nullable V> parser) {
    return Optional.ofNullable(settings.getProperty(key))
        .map(value -> value.toString().strip())
        .map(
            text ->
                Optional.ofNullable(parser.apply(text))
                    .orElseThrow(
                        () ->
                            new DorisGraphException(
                                ErrorCode.INVALID_ARGUMENT,
                                "the setting "
                                    + key
                                    + " takes "
                                    + expected
                                    + ", not "
                                    + Texts.quote(text))));
  }
}
