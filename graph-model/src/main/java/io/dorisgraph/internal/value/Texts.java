package io.dorisgraph.internal.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;

/** What strings must be to be stored, and where SQL and Java disagree about them. */
public final class Texts {
  /** The width of the id, label and world columns. */
  public static final int MAX_NAME_BYTES = 255;

  private static final int QUOTED_LENGTH = 60;
  private static final int MAX_LISTED = 20;
  private static final int MAX_SUGGESTED = 5;

  private Texts() {}

  /** Whether the text has a UTF-8 form, which half a surrogate pair does not. */
  public static boolean isWellFormed(String text) {
    return !isWide(text)
        || text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
  }

  /**
   * Whether the text has a character from U+D800 up. Java orders strings by UTF-16 units and the
   * engines by UTF-8 bytes; the two can disagree about two strings only if both are wide.
   */
  public static boolean isWide(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= Character.MIN_SURROGATE) {
        return true;
      }
    }
    return false;
  }

  /** Refuses an id, label or world name that its column cannot hold. */
  @CanIgnoreReturnValue
  public static String checkName(String what, String name) {
    return checkName(what, name, MAX_NAME_BYTES);
  }

  @CanIgnoreReturnValue
  public static String checkName(String what, String name, int maxBytes) {
    int bytes = Utf8.encodedLength(check(name));
    if (bytes > maxBytes) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "the %s %s has %s bytes; shorten it to %s".formatted(what, quote(name), bytes, maxBytes));
    }
    return name;
  }

  static String check(String text) {
    if (!isWellFormed(text)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the text "
              + quote(text)
              + " holds half a surrogate pair; store valid Unicode, or bytes");
    }
    return text;
  }

  /** A user's text as a message shows it: quoted, short and on one line. */
  public static String quote(String text) {
    return "'"
        + CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, QUOTED_LENGTH, "..."), ' ')
        + "'";
  }

  /** Several texts, each as {@link #quote(String)} shows it, and how many more there are. */
  public static String quote(List<String> texts) {
    return texts.stream().limit(MAX_LISTED).map(Texts::quote).collect(joining(", "))
        + (texts.size() > MAX_LISTED ? " and " + (texts.size() - MAX_LISTED) + " more" : "");
  }

  /** The options that a mistyped text is most like, the likeliest first. */
  public static List<String> nearest(String text, Collection<String> options) {
    String typed = Ascii.toLowerCase(Ascii.truncate(text, MAX_NAME_BYTES, ""));
    JaroWinklerSimilarity similarity = new JaroWinklerSimilarity();
    Map<String, Double> scores =
        Maps.toMap(options, option -> similarity.apply(typed, Ascii.toLowerCase(option)));
    return scores.entrySet().stream()
        .sorted(
            Map.Entry.<String, Double>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey))
        .limit(MAX_SUGGESTED)
        .map(Map.Entry::getKey)
        .toList();
  }
}
