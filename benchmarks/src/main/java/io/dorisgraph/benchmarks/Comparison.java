package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table in which each column is compared with the first. It refuses times whose answers disagree.
 */
final class Comparison {
  private final String title;
  private final Map<String, Map<String, Figure>> columns = new LinkedHashMap<>();
  private final Table<String, String, String> notes = HashBasedTable.create();

  Comparison(String title) {
    this.title = title;
  }

  void add(String column, Map<String, Figure> figures) {
    columns.computeIfAbsent(column, unused -> new LinkedHashMap<>()).putAll(figures);
  }

  /** Says how the query of one cell differs from the others of its row. */
  void note(String row, String column, String note) {
    notes.put(row, column, note);
  }

  void checkAnswers() {
    columns.forEach(
        (name, column) ->
            columns.forEach(
                (otherName, other) -> {
                  for (String row : Sets.intersection(column.keySet(), other.keySet())) {
                    OptionalInt query =
                        requireNonNull(column.get(row))
                            .firstDifference(requireNonNull(other.get(row)));
                    checkState(
                        query.isEmpty(),
                        "The answers to '%s' differ between %s and %s, at query %s",
                        row,
                        name,
                        otherName,
                        query.orElse(0) + 1);
                  }
                }));
  }

  /** For each column after the first, its figures divided by those of the first. */
  Map<String, Map<String, Double>> ratios() {
    Map<String, Map<String, Double>> ratios = new LinkedHashMap<>();
    for (String column : Iterables.skip(columns.keySet(), 1)) {
      Map<String, Double> byRow = new LinkedHashMap<>();
      base()
          .forEach(
              (row, base) -> {
                Figure figure = figure(row, column);
                if (figure != null && figure.outcome() != Figure.Outcome.FAILED) {
                  byRow.put(row, figure.over(base));
                }
              });
      ratios.put(column, byRow);
    }
    return ratios;
  }

  /** As Markdown, with the geometric mean of the ratios for each kind of some workloads. */
  String text(List<Workload> averaged) {
    Map<String, Map<String, Double>> ratios = ratios();
    List<String> footnotes = new ArrayList<>();
    StringBuilder text = new StringBuilder("\n## " + title + "\n\n");
    text.append(line("", List.copyOf(columns.keySet())))
        .append("|---|")
        .append("--:|".repeat(columns.size()))
        .append('\n');
    for (String row : base().keySet()) {
      List<String> cells = new ArrayList<>();
      for (String column : columns.keySet()) {
        cells.add(
            cell(figure(row, column), ratios.getOrDefault(column, Map.of()).get(row))
                + mark(notes.get(row, column), footnotes));
      }
      text.append(line(row, cells));
    }
    groups(averaged)
        .forEach(
            (group, rows) -> {
              List<String> cells = new ArrayList<>(List.of(""));
              ratios.forEach((column, byRow) -> cells.add(mean(column, byRow, rows)));
              text.append(line("Geometric mean of the " + rows.size() + " " + group, cells));
            });
    for (int i = 0; i < footnotes.size(); i++) {
      text.append(i == 0 ? "\n" : "").append("- [" + (i + 1) + "] " + footnotes.get(i) + "\n");
    }
    return text.toString();
  }

  /**
   * For each kind of some workloads, a line on the ratios to the fastest other column of each row.
   */
  String againstTheFastest(List<Workload> averaged) {
    Collection<Map<String, Double>> others = ratios().values();
    StringBuilder text = new StringBuilder();
    groups(averaged)
        .forEach(
            (group, rows) -> {
              List<Double> least =
                  rows.stream()
                      .flatMap(
                          row ->
                              others.stream()
                                  .flatMap(column -> Stream.ofNullable(column.get(row)))
                                  .min(Double::compare)
                                  .stream())
                      .toList();
              if (!least.isEmpty()) {
                text.append(
                    "\nThe %s against the fastest peer of each row: %s× as a geometric mean, and %s× at least.\n"
                        .formatted(
                            group, number(geometricMean(least)), number(Collections.min(least))));
              }
            });
    return text.toString();
  }

  /** Two digits say all that these measurements can. */
  static String number(double value) {
    return value >= 100
        ? String.format(Locale.ROOT, "%,.0f", value)
        : new BigDecimal(value).round(new MathContext(2)).stripTrailingZeros().toPlainString();
  }

  private Map<String, Figure> base() {
    return columns.values().iterator().next();
  }

  private @Nullable Figure figure(String row, String column) {
    return requireNonNull(columns.get(column)).get(row);
  }

  private Map<String, List<String>> groups(List<Workload> workloads) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      if (!workload.kind().mean().isEmpty() && base().containsKey(workload.name())) {
        groups
            .computeIfAbsent(workload.kind().mean(), unused -> new ArrayList<>())
            .add(workload.name());
      }
    }
    return groups;
  }

  /** It is only a bound if a figure was capped, and says so if it leaves out rows. */
  private String mean(String column, Map<String, Double> ratios, List<String> rows) {
    List<Double> known = rows.stream().flatMap(row -> Stream.ofNullable(ratios.get(row))).toList();
    if (known.isEmpty()) {
      return "";
    }
    return (rows.stream().anyMatch(row -> isCapped(figure(row, column))) ? ">" : "")
        + (rows.stream().anyMatch(row -> isCapped(base().get(row))) ? "<" : "")
        + number(geometricMean(known))
        + "×"
        + (known.size() < rows.size() ? " (of " + known.size() + ")" : "");
  }

  private static boolean isCapped(@Nullable Figure figure) {
    return figure != null && figure.outcome() == Figure.Outcome.CAPPED;
  }

  private static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  private static String cell(@Nullable Figure figure, @Nullable Double ratio) {
    if (figure == null) {
      return "";
    }
    return figure.outcome() == Figure.Outcome.FAILED
        ? "failed"
        : (isCapped(figure) ? ">" : "")
            + number(figure.value())
            + (ratio == null ? "" : " (" + number(ratio) + "×)");
  }

  private static String mark(@Nullable String note, List<String> footnotes) {
    if (note == null) {
      return "";
    }
    if (!footnotes.contains(note)) {
      footnotes.add(note);
    }
    return " [" + (footnotes.indexOf(note) + 1) + "]";
  }

  private static String line(String name, List<String> cells) {
    return cells.stream().collect(joining(" | ", "| " + name + " | ", " |\n"));
  }
}
