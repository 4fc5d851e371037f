package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table in which each column is compared with the first. It refuses times whose answers disagree.
 */
final class Comparison {
  private final String title;
  private final Map<String, Map<String, Figures.Figure>> columns = new LinkedHashMap<>();

  Comparison(String title) {
    this.title = title;
  }

  void add(String column, Map<String, Figures.Figure> figures) {
    columns.computeIfAbsent(column, unused -> new LinkedHashMap<>()).putAll(figures);
  }

  void checkAnswers() {
    for (String row : base().keySet()) {
      Map<String, String> answers =
          Maps.filterValues(
              Maps.transformValues(
                  columns, figures -> figures.containsKey(row) ? figures.get(row).answer() : ""),
              answer -> !answer.isEmpty());
      checkState(
          Set.copyOf(answers.values()).size() <= 1, "The answers to '%s' differ: %s", row, answers);
    }
  }

  /** For each column after the first, its figures divided by those of the first. */
  Map<String, Map<String, Double>> ratios() {
    Map<String, Map<String, Double>> ratios = new LinkedHashMap<>();
    columns.entrySet().stream()
        .skip(1)
        .forEach(
            column ->
                ratios.put(
                    column.getKey(),
                    Maps.toMap(
                        Sets.intersection(base().keySet(), column.getValue().keySet()),
                        row ->
                            requireNonNull(column.getValue().get(row)).value()
                                / requireNonNull(base().get(row)).value())));
    return ratios;
  }

  /** As Markdown, with the geometric mean of the ratios in some of its rows. */
  String text(List<String> averaged) {
    Map<String, Map<String, Double>> ratios = ratios();
    StringBuilder text = new StringBuilder("\n## " + title + "\n\n");
    text.append(line("", columns.keySet().stream()))
        .append("|---|")
        .append("--:|".repeat(columns.size()))
        .append('\n');
    for (String row : base().keySet()) {
      text.append(
          line(
              row,
              columns.entrySet().stream()
                  .map(
                      column ->
                          cell(
                              column.getValue().get(row),
                              ratios.getOrDefault(column.getKey(), Map.of()).get(row)))));
    }
    if (!averaged.isEmpty()) {
      text.append(
          line(
              "Geometric mean of the " + averaged.size() + " heavy ones",
              Stream.concat(
                  Stream.of(""), ratios.keySet().stream().map(column -> mean(column, averaged)))));
    }
    return text.toString();
  }

  private Map<String, Figures.Figure> base() {
    return columns.values().iterator().next();
  }

  private String mean(String column, List<String> rows) {
    boolean capped =
        rows.stream()
            .map(requireNonNull(columns.get(column))::get)
            .anyMatch(figure -> requireNonNull(figure).capped());
    Map<String, Double> ratios = requireNonNull(ratios().get(column));
    return (capped ? ">" : "")
        + number(
            Math.exp(
                rows.stream()
                    .mapToDouble(row -> Math.log(requireNonNull(ratios.get(row))))
                    .average()
                    .orElseThrow()))
        + "×";
  }

  private static String cell(Figures.@Nullable Figure figure, @Nullable Double ratio) {
    return figure == null
        ? ""
        : (figure.capped() ? ">" : "")
            + number(figure.value())
            + (ratio == null ? "" : " (" + number(ratio) + "×)");
  }

  private static String line(String name, Stream<String> cells) {
    return cells.collect(joining(" | ", "| " + name + " | ", " |\n"));
  }

  /** Two digits say all that these measurements can. */
  static String number(double value) {
    return value >= 100
        ? String.format(Locale.ROOT, "%,.0f", value)
        : new BigDecimal(value).round(new MathContext(2)).stripTrailingZeros().toPlainString();
  }
}
