package io.dorisgraph.internal.server.settings;

import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.settings.SettingsReader;
import io.dorisgraph.internal.value.Texts;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.server.Settings;
import org.apache.tinkerpop.gremlin.server.Settings.SerializerSettings;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.Constructor;
import org.yaml.snakeyaml.error.YAMLException;

/** The settings that gremlin-server.yaml lists and explains: some of Gremlin Server's, and ours. */
public final class ServerSettings extends Settings {
  private static final String KEY_STORE_PASSWORD = "DORISGRAPH_KEYSTORE_PASSWORD";
  private static final ImmutableSet<String> NEVER_ZERO =
      ImmutableSet.of(
          "maxContentLength",
          "maxNesting",
          "maxInitialLineLength",
          "maxHeaderSize",
          "gremlinPool",
          "maxHeapPercent",
          "maxResultMegabytes",
          "transactionIdleTimeout",
          "threadPoolWorker",
          "resultIterationBatchSize");

  public @Nullable Integer flightPort;
  public @Nullable Integer boltPort;
  public @Nullable String users;
  public boolean allowAnonymous;
  public List<String> allowedOrigins = List.of();
  public int maxNesting;
  public long maxEvaluationTimeout;
  public int maxHeapPercent;
  public int maxResultMegabytes;
  public int maxTransactions;
  public int maxLoads;
  public long transactionIdleTimeout;
  public long slowQueryTime;
  public long stopTimeout;

  /** The defaults, under a user's changes. */
  public static ServerSettings with(Map<String, ?> changes) {
    Map<String, Object> all = defaults();
    changes.forEach((name, value) -> check(name, value, all.keySet()));
    all.putAll(changes);
    ServerSettings settings = bind(all);
    settings.scriptEngines = new HashMap<>();
    if (settings.isSecure() && settings.ssl.keyStorePassword == null) {
      settings.ssl.keyStorePassword = System.getenv(KEY_STORE_PASSWORD);
    }
    return settings;
  }

  public static Set<String> names() {
    return defaults().keySet();
  }

  public boolean isSecure() {
    return ssl != null && ssl.enabled;
  }

  public long maxResultBytes() {
    return (long) maxResultMegabytes << 20;
  }

  private static Map<String, Object> defaults() {
    return new Yaml().load(ServerSettings.class.getResourceAsStream("/gremlin-server.yaml"));
  }

  /** The message never shows a nested value, which may be a password. */
  private static void check(String name, @Nullable Object value, Set<String> known) {
    checkName("the server", name, known);
    if (name.equals("ssl")) {
      checkSection(name, value, SslSettings.class);
    } else if (name.equals("serializers") && value instanceof List<?> serializers) {
      serializers.forEach(each -> checkSection(name, each, SerializerSettings.class));
    }
    if (!takes(name, value)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the setting %s does not take %s; see docs/operations.md"
              .formatted(
                  Texts.quote(name),
                  name.equals("ssl") ? "what it was given" : Texts.quote(String.valueOf(value))));
    } else if (value instanceof Map<?, ?> ssl && !ssl.containsKey("enabled")) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "the setting 'ssl' needs 'enabled: true', or false");
    }
  }

  private static void checkSection(String name, @Nullable Object value, Class<?> type) {
    if (value instanceof Map<?, ?> section) {
      List<String> known = Stream.of(type.getFields()).map(Field::getName).toList();
      section.keySet().forEach(key -> checkName(Texts.quote(name), String.valueOf(key), known));
    }
  }

  private static void checkName(String owner, String name, Collection<String> known) {
    if (!known.contains(name)) {
      throw SettingsReader.unknown(owner, name, known);
    }
  }

  private static boolean takes(String name, @Nullable Object value) {
    if (value == null) {
      return defaults().get(name) == null;
    }
    try {
      bind(Map.of(name, value));
    } catch (YAMLException e) {
      return false;
    }
    Long number = Longs.tryParse(value.toString());
    return number == null
        || (number >= (NEVER_ZERO.contains(name) ? 1 : 0)
            && (number <= 100 || !name.equals("maxHeapPercent")));
  }

  private static ServerSettings bind(Map<String, Object> values) {
    return new Yaml(new Constructor(ServerSettings.class, new LoaderOptions()))
        .load(new Yaml().dump(values));
  }
}
