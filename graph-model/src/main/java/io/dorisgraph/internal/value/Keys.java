package io.dorisgraph.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;

/**
 * The name under which a property key is stored. Most keys are their own name. One that a VARIANT
 * or a JSON path cannot hold is escaped behind a tilde, which no TinkerPop key starts with.
 */
public final class Keys {
  private static final String ESCAPED = "~";
  private static final String HASHED = "~~";
  private static final Pattern ENCODED = Pattern.compile("~(?:[\\w+-]|%\\p{XDigit}{2})*+");
  private static final CharMatcher AWKWARD =
      CharMatcher.anyOf(".\"\\*").or(CharMatcher.javaIsoControl()).precomputed();

  private Keys() {}

  public static String stored(String key) {
    String name =
        AWKWARD.matchesAnyOf(Texts.check(key)) || key.isEmpty() || key.startsWith(ESCAPED)
            ? ESCAPED + URLEncoder.encode(key, UTF_8).replace(".", "%2E").replace("*", "%2A")
            : key;
    return Utf8.encodedLength(name) > Texts.MAX_NAME_BYTES
        ? HASHED + Hashing.sha256().hashString(key, UTF_8)
        : name;
  }

  /** Whether the key cannot be read from its name, so that the exact column has to hold it. */
  static boolean isHashed(String name) {
    return name.startsWith(HASHED);
  }

  static String original(String name) {
    // Another program's key may start with a tilde and be no encoding at all.
    return ENCODED.matcher(name).matches() ? URLDecoder.decode(name.substring(1), UTF_8) : name;
  }
}
