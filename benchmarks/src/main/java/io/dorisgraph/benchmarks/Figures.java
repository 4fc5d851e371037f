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
  static final String INSERT = "Add a vertex and an edge, and commit";
  static final String UPDATE = "Change a property, and commit";

  /**
   * One figure, as a rule in milliseconds.
   *
   * @param capped whether the work was broken off, so that it takes longer than this
   * @param answer a digest of the results, or empty
   */
  record Figure(double value, boolean capped, String answer) {}

  void add(String name, Figure figure) throws IOException {
    Files.writeString(
        file,
        Joiner.on('\t').join(name, figure.value(), figure.capped(), figure.answer()) + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    System.err.printf(
        Locale.ROOT, "  %s: %s%,.3f%n", name, figure.capped() ? "over " : "", figure.value());
  }

  void add(String name, double value) throws IOException {
    add(name, new Figure(value, false, ""));
  }

  Map<String, Figure> read() throws IOException {
    Map<String, Figure> figures = new LinkedHashMap<>();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      List<String> cells = Splitter.on('\t').splitToList(line);
      figures.put(
          cells.get(0),
          new Figure(
              Double.parseDouble(cells.get(1)), Boolean.parseBoolean(cells.get(2)), cells.get(3)));
    }
    return figures;
  }
}
