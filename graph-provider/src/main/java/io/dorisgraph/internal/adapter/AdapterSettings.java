package io.dorisgraph.internal.adapter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.value.Durations;
import io.dorisgraph.internal.value.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one adapter. Each refusal is one line, which names the adapter and the setting.
 */
public final class AdapterSettings {
  private static final int MAX_CAUSE_LENGTH = 200;

  private final String adapter;
  private final Configuration graph;
  private final Map<String, String> values = new TreeMap<>();

  private AdapterSettings(String adapter, Configuration graph) {
    this.adapter = adapter;
    this.graph = graph;
  }

  /** Those of each adapter that a graph has any for, by the adapters' names. */
  static List<AdapterSettings> in(Configuration graph) {
    Map<String, AdapterSettings> all = new TreeMap<>();
    for (String key : ImmutableList.copyOf(graph.getKeys())) {
      if (key.startsWith(StoreSettings.ADAPTERS)) {
        List<String> names =
            Splitter.on('.').limit(2).splitToList(key.substring(StoreSettings.ADAPTERS.length()));
        AdapterSettings settings =
            all.computeIfAbsent(names.get(0), name -> new AdapterSettings(name, graph));
        if (names.size() > 1) {
          settings.values.put(names.get(1), StoreSettings.text(graph, key).orElse(""));
        }
      }
    }
    return List.copyOf(all.values());
  }

  String adapter() {
    return adapter;
  }

  /**
   * Whether the graph is open for one command, or for some other reason does no background work.
   */
  public boolean isPassive() {
    return StoreSettings.isPassive(graph);
  }

  public Optional<ProjectName> project() {
    return StoreSettings.text(graph, StoreSettings.PROJECT).map(ProjectName::parse);
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name)).map(String::strip).filter(text -> !text.isEmpty());
  }

  /** Takes what a value looks like. */
  public String required(String name, String example) {
    return text(name).orElseThrow(() -> invalid(name, "is missing; give one such as " + example));
  }

  public boolean flag(String name, boolean usual) {
    return read(name, "true or false", BooleanUtils::toBooleanObject).orElse(usual);
  }

  public Optional<Duration> span(String name) {
    return read(name, Durations.EXPECTED, Durations::parse);
  }

  /**
   * The setting {@code password}, or the file in {@code passwordFile}, or else the environment's.
   */
  public Optional<String> password() {
    try {
      return Optional.ofNullable(values.get("password"))
          .or(() -> text("passwordFile").map(StoreSettings::firstLine))
          .or(
              () ->
                  Optional.ofNullable(
                      System.getenv("DORISGRAPH_" + Ascii.toUpperCase(adapter) + "_PASSWORD")));
    } catch (DorisGraphException e) {
      throw invalid("passwordFile", "is wrong: " + e.detail());
    }
  }

  /** The settings whose names begin so, by the rest of their names. */
  public Map<String, String> section(String prefix) {
    return values.entrySet().stream()
        .filter(each -> each.getKey().startsWith(prefix))
        .collect(
            Collectors.toMap(
                each -> each.getKey().substring(prefix.length()), Map.Entry::getValue));
  }

  public DorisGraphException invalid(String name, String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "the setting '%s' of the adapter %s %s".formatted(name, adapter, problem));
  }

  /** Takes what has gone wrong, such as "cannot connect", and the settings that may be why. */
  public DorisGraphException unavailable(String problem, Throwable cause, String... names) {
    Throwable root = Throwables.getRootCause(cause);
    String said =
        requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
            .strip()
            .lines()
            .findFirst()
            .orElse("");
    return new DorisGraphException(
        ErrorCode.ADAPTER_UNAVAILABLE,
        "the adapter %s %s (%s); check its setting%s %s"
            .formatted(
                adapter,
                problem,
                Ascii.truncate(said, MAX_CAUSE_LENGTH, "..."),
                names.length > 1 ? "s" : "",
                Texts.quote(List.of(names))),
        cause);
  }

  void checkNames(List<String> known) {
    for (String name : values.keySet()) {
      if (known.stream()
          .noneMatch(each -> each.endsWith(".") ? name.startsWith(each) : name.equals(each))) {
        throw new DorisGraphException(
            ErrorCode.INVALID_ARGUMENT,
            // Without a space after its colon, a name has its value in it, which may be a password.
            "the adapter %s has no setting %s; the nearest is '%s'"
                .formatted(
                    adapter,
                    Texts.quote(name.replaceFirst("(?s)([:= ]).+", "$1...")),
                    Texts.nearest(name, known).get(0)));
      }
    }
  }

  private <V> Optional<V> read(String name, String expected, Function<String, @Nullable V> parser) {
    return text(name)
        .map(
            text ->
                Optional.ofNullable(parser.apply(text))
                    .orElseThrow(
                        () -> invalid(name, "takes " + expected + ", not " + Texts.quote(text))));
  }
}
