package io.dorisgraph.internal.cli;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Measures text as a terminal shows it, where CJK and emoji take two columns and accents none. */
final class Columns {
  private static final String ELLIPSIS = "…";

  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final String AS_EMOJI = "\uFE0F";

  /** The wide emoji below U+10000, which JLine's table predates. */
  private static final CharMatcher OLD_EMOJI =
      CharMatcher.anyOf("⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕");

  private Columns() {}

  static int of(String text) {
    if (CharMatcher.ascii().matchesAllOf(text)) {
      return text.length();
    }
    return GRAPHEME.matcher(text).results().mapToInt(each -> ofGrapheme(each.group())).sum();
  }

  /** The text, or as much of it as fits before an ellipsis. No character is split. */
  static String cut(String text, int columns) {
    int taken = 0;
    int end = 0;
    for (Matcher grapheme = GRAPHEME.matcher(text); grapheme.find(); ) {
      taken += ofGrapheme(grapheme.group());
      if (taken > columns) {
        return text.substring(0, end) + ELLIPSIS;
      } else if (taken < columns) {
        end = grapheme.end();
      }
    }
    return text;
  }

  static String pad(String text, int columns) {
    return text + " ".repeat(Math.max(0, columns - of(text)));
  }

  private static int ofGrapheme(String grapheme) {
    if (grapheme.contains(AS_EMOJI) || OLD_EMOJI.matches(grapheme.charAt(0))) {
      return 2;
    }
    // Joined emoji make one picture, while the vowel signs of Indic scripts take room of their own.
    int parts = grapheme.codePoints().map(point -> Math.max(0, WCWidth.wcwidth(point))).sum();
    return WCWidth.wcwidth(grapheme.codePointAt(0)) == 2 ? 2 : parts;
  }
}
