package io.dorisgraph.internal.admin;

import com.google.common.base.Ascii;
import java.util.List;

/**
 * One result of a check.
 *
 * @param remedy what to do, or empty if nothing is needed
 */
public record Finding(Severity severity, String subject, String text, String remedy) {

  /** How much it matters. */
  public enum Severity {
    OK,
    /** Answers are right, but something is missing or unusual. */
    WARNING,
    /** Answers may be wrong. */
    PROBLEM
  }

  /** As a report shows it. */
  public List<String> lines() {
    String first = line(Ascii.toLowerCase(severity.name()), subject, text);
    return remedy.isEmpty() ? List.of(first) : List.of(first, "         Remedy: " + remedy);
  }

  public static String line(String status, String subject, String text) {
    return "%-8s %s: %s".formatted(status, subject, text);
  }

  public static Finding ok(String subject, String text) {
    return new Finding(Severity.OK, subject, text, "");
  }
}
