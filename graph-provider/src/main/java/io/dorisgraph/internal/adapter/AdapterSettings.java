package io.dorisgraph.internal.adapter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.settings.SettingsReader;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import org.apache.commons.configuration2.Configuration;

/**
 * The settings of one adapter. Each refusal is one line, which names the adapter and the setting.
 */
public final class AdapterSettings extends SettingsReader {
  private static final int MAX_CAUSE_LENGTH = 200;

  private final String adapter;
  private final Configuration graph;

  private AdapterSettings(String adapter, Configuration graph) {
    super(
        new SettingsReader(graph).section(StoreSettings.ADAPTERS + adapter + "."),
        name -> "'%s' of the adapter %s".formatted(name, adapter));
    this.adapter = adapter;
    this.graph = graph;
  }

  /** One for each adapter that the graph's settings name, sorted by name. */
  static List<AdapterSettings> in(Configuration graph) {
    return new SettingsReader(graph)
        .section(StoreSettings.ADAPTERS).keySet().stream()
            .map(key -> Splitter.on('.').splitToList(key).get(0))
            .distinct()
            .sorted()
            .map(adapter -> new AdapterSettings(adapter, graph))
            .toList();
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
    return new SettingsReader(graph).verbatim(StoreSettings.PROJECT).map(ProjectName::parse);
  }

  /**
   * The setting {@code password}, or the file in {@code passwordFile}, or else the environment's.
   */
  public Optional<String> password() {
    try {
      return password(
          "password", "passwordFile", "DORISGRAPH_" + Ascii.toUpperCase(adapter) + "_PASSWORD");
    } catch (DorisGraphException e) {
      throw invalid("passwordFile", "is wrong: " + e.detail());
    }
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
    unknownName(known)
        .ifPresent(
            name -> {
              throw unknown("the adapter " + adapter, name, known);
            });
  }
}
