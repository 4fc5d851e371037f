package io.dorisgraph.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws the ratios of a table as dots on a logarithmic scale, in SVG. */
final class Chart {
  private static final ImmutableList<String> COLOURS =
      ImmutableList.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#555555", "#e69f00", "#56b4e9");
  private static final int LEFT = 250;
  private static final int TOP = 76;
  private static final int ROW = 22;
  private static final int DECADE = 85;
  private static final int LEAST = -2;
  private static final int MOST = 4;

  private Chart() {}

  static String of(Map<String, Map<String, Double>> ratios) {
    List<String> rows =
        ratios.values().stream().flatMap(column -> column.keySet().stream()).distinct().toList();
    int bottom = TOP + ROW * rows.size();
    StringBuilder svg =
        new StringBuilder(
            format(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %.0f %d' font-family='sans-serif' font-size='12'>%n<rect width='100%%' height='100%%' fill='white'/>",
                x(MOST) + 40, bottom + 45));
    for (int power = LEAST; power <= MOST; power++) {
      svg.append(
          format(
              "<path d='M%.0f %dV%d' stroke='%s'/>",
              x(power), TOP - ROW, bottom - ROW / 2, power == 0 ? "black" : "#dddddd"));
      svg.append(
          text(
              x(power),
              bottom + 6,
              "middle",
              BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString() + "×"));
    }
    svg.append(
        text(
            x(1),
            bottom + 30,
            "middle",
            "The peer's time over DorisGraph's: right of the black line, DorisGraph is faster"));
    for (int i = 0; i < rows.size(); i++) {
      svg.append(text(LEFT - 14, TOP + ROW * i + 4, "end", rows.get(i)));
    }
    List<String> peers = List.copyOf(ratios.keySet());
    for (int i = 0; i < peers.size(); i++) {
      String colour = COLOURS.get(i % COLOURS.size());
      int left = 30 + 190 * (i % 4);
      int top = 16 + 18 * (i / 4);
      svg.append(dot(left, top, colour)).append(text(left + 10, top + 4, "start", peers.get(i)));
      requireNonNull(ratios.get(peers.get(i)))
          .forEach(
              (row, ratio) ->
                  svg.append(
                      dot(
                          x(Doubles.constrainToRange(Math.log10(ratio), LEAST, MOST)),
                          TOP + ROW * rows.indexOf(row),
                          colour)));
    }
    return svg.append("</svg>\n").toString();
  }

  private static double x(double power) {
    return LEFT + DECADE * (power - LEAST);
  }

  private static String dot(double x, int y, String colour) {
    return format("<circle cx='%.1f' cy='%d' r='5' fill='%s' fill-opacity='0.85'/>", x, y, colour);
  }

  private static String text(double x, int y, String anchor, String words) {
    return format(
        "<text x='%.0f' y='%d' text-anchor='%s'>%s</text>",
        x, y, anchor, XmlEscapers.xmlContentEscaper().escape(words));
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values) + "\n";
  }
}
