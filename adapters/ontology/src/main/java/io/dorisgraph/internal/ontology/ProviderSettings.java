package io.dorisgraph.internal.ontology;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.adapter.ProjectName;
import io.dorisgraph.internal.settings.SettingsReader;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The settings of one of our providers. Those under {@code graph.} go to each project's graph. */
final class ProviderSettings extends SettingsReader {
  private static final String GRAPH = "graph.";
  private static final String PREFIX = "database-prefix";

  private final String provider;

  private ProviderSettings(String provider, Map<String, String> values) {
    super(values, name -> Texts.quote(fullName(provider, name)) + " of the adapter ontology");
    this.provider = provider;
  }

  /** Refuses any name but these, and those that every provider has. */
  static ProviderSettings of(String provider, Map<String, String> values, String... names) {
    ProviderSettings settings = new ProviderSettings(provider, values);
    List<String> known = Lists.asList(PREFIX, names);
    settings
        .unknownName(Lists.asList(GRAPH, PREFIX, names))
        .ifPresent(
            name -> {
              throw settings.invalid(
                  name, "does not exist; the nearest is " + Texts.nearest(name, known).get(0));
            });
    if (!ProjectName.isPrefix(settings.prefix())) {
      throw settings.invalid(
          PREFIX, "takes up to 20 small letters, digits and underscores, a letter first");
    }
    return settings;
  }

  /** A port, or a count with the same range. */
  int smallNumber(String name, int fallback) {
    return (int) number(name, fallback, 1, 65_535);
  }

  String prefix() {
    return text(PREFIX).orElse(ProjectName.USUAL_PREFIX);
  }

  /** By the names that {@code DorisGraph} has for them. */
  Map<String, String> ofGraphs() {
    return section(GRAPH).entrySet().stream()
        .collect(Collectors.toMap(each -> "dorisgraph." + each.getKey(), Map.Entry::getValue));
  }

  String fullName(String name) {
    return fullName(provider, name);
  }

  private static String fullName(String provider, String name) {
    return "onto.storage." + provider + "." + name;
  }
}
