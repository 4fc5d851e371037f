package io.dorisgraph.internal.check;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.dorisgraph.internal.admin.Finding;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes a line for each part as it ends, and the differences at the end. */
final class Report {
  private static final int MAX_ANSWER = 500;
  private static final int CONTEXT = 100;
  private static final int MAX_STATEMENTS = 2;

  private final Consumer<String> lines;
  private final Redaction redaction;
  private final Map<String, MismatchException> differences = new LinkedHashMap<>();
  private int problems;
  private boolean hasSkipped;

  Report(Consumer<String> lines, Redaction redaction) {
    this.lines = lines;
    this.redaction = redaction;
  }

  void begin(String version, long seed, List<String> only) {
    lines.accept(
        "%s on Java %s: check --deep --seed %s%s"
            .formatted(
                version,
                Runtime.version().feature(),
                seed,
                only.isEmpty() ? "" : " --only " + String.join(",", only)));
  }

  void add(Finding finding) {
    problems += finding.severity() == Finding.Severity.PROBLEM ? 1 : 0;
    finding.lines().forEach(line -> lines.accept(redaction.apply(line)));
  }

  void passed(String part, ResultChecker.Count count) {
    line(
        "ok",
        part,
        count.traversals() == 0
            ? "written"
            : count(count.traversals(), "traversal")
                + (count.inJvm() == 0 ? "" : ", " + count.inJvm() + " with steps in the JVM"));
  }

  void differs(String part, MismatchException difference) {
    differences.put(part, difference);
    problem(part, "a difference; see below");
  }

  void failed(String part, RuntimeException failure) {
    problem(part, message(failure));
  }

  void refused(String part, RuntimeException refusal) {
    skipped(part, message(refusal));
  }

  void skipped(String part, String reason) {
    hasSkipped = true;
    line("skipped", part, reason);
  }

  void removed(ScratchWorlds.Others others) {
    line(
        "ok",
        "clean-up",
        "the scratch world is gone"
            + (others.removed() == 0
                ? ""
                : ", with what " + count(others.removed(), "earlier check") + " had left"));
    if (others.spared() > 0) {
      line(
          "warning",
          "clean-up",
          count(others.spared(), "other check") + " may still be running; if not, " + later());
    }
  }

  void notRemoved(RuntimeException failure) {
    problem("clean-up", message(failure) + "; " + later());
  }

  void refreshed(FreshViews.Outcome views) {
    String which = " that the check's writes had made stale";
    if (views.refreshed() > 0) {
      line("ok", "clean-up", "refreshed " + count(views.refreshed(), "view") + which);
    }
    if (views.stale() > 0) {
      line(
          "warning",
          "clean-up",
          "could not refresh " + count(views.stale(), "view") + which + "; run 'view refresh'");
    }
  }

  /** Gives the number of problems. */
  int end(long statements, Duration time) {
    differences.forEach(this::describe);
    lines.accept("");
    lines.accept(
        "%s in %s and %s s.%s"
            .formatted(
                problems == 0 ? "No difference" : count(problems, "problem"),
                count(statements, "statement"),
                time.toSeconds(),
                hasSkipped ? " What was skipped is not proved." : ""));
    return problems;
  }

  private void describe(String part, MismatchException difference) {
    Throwable failure = difference.getCause();
    int same = Strings.commonPrefix(difference.expected, difference.actual).length();
    lines.accept("");
    lines.accept("Difference in " + part);
    lines.accept("  Traversal: " + difference.traversal);
    lines.accept("  Expected:  " + excerpt(difference.expected, same));
    lines.accept(
        "  Got:       " + (failure == null ? excerpt(difference.actual, same) : message(failure)));
    difference.sql.stream()
        .limit(MAX_STATEMENTS)
        .forEach(sql -> lines.accept("  SQL:       " + sql.replaceAll("\\R\\s*", " ")));
  }

  /** Of a long answer, the stretch where it begins to differ. */
  private static String excerpt(String answer, int same) {
    int start = same < MAX_ANSWER - CONTEXT ? 0 : same - CONTEXT;
    return (start == 0 ? "" : "...") + Ascii.truncate(answer.substring(start), MAX_ANSWER, "...");
  }

  private String message(Throwable failure) {
    return redaction.apply(requireNonNullElse(failure.getMessage(), failure.toString()));
  }

  private void problem(String part, String text) {
    problems++;
    line("problem", part, text);
  }

  private void line(String status, String part, String text) {
    lines.accept(Finding.line(status, part, text));
  }

  private static String later() {
    return "a check in "
        + ScratchWorlds.LEASE.toMinutes()
        + " minutes or later removes what is left";
  }

  private static String count(long number, String thing) {
    return number + " " + thing + (number == 1 ? "" : "s");
  }
}
