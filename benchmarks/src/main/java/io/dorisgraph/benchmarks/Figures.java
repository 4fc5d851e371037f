package io.dorisgraph.benchmarks;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The file in which the JVM of one contender leaves what it has measured on one graph. */
record Figures(Path file) {
  static final String LOAD = "Load";

  private static final Splitter LIST = Splitter.on(',').omitEmptyStrings();

  void add(String name, Figure figure) throws IOException {
    Joiner list = Joiner.on(',');
    Files.writeString(
        file,
        Joiner.on('\t')
                .join(
                    name,
                    figure.value(),
                    figure.outcome(),
                    list.join(figure.times()),
                    list.join(figure.answers()))
            + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    System.err.printf(
        Locale.ROOT,
        "  %s: %s%n",
        name,
        switch (figure.outcome()) {
          case MEASURED ->
              Comparison.number(figure.value())
                  + (figure.answers().isEmpty() ? "" : " (of " + figure.answers().size() + ")");
          case CAPPED -> "over " + Comparison.number(figure.value());
          case FAILED -> "failed";
        });
  }

  void add(String name, double value) throws IOException {
    add(name, Figure.of(value));
  }

  Map<String, Figure> read() throws IOException {
    Map<String, Figure> figures = new LinkedHashMap<>();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      List<String> cells = Splitter.on('\t').splitToList(line);
      figures.put(
          cells.get(0),
          new Figure(
              Double.parseDouble(cells.get(1)),
              Figure.Outcome.valueOf(cells.get(2)),
              LIST.splitToList(cells.get(3)).stream().map(Double::valueOf).toList(),
              LIST.splitToList(cells.get(4))));
    }
    return figures;
  }
}
