package io.dorisgraph.internal.worlds;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The names of the two worlds that a deep check works in. Adapters leave their contents out, since
 * the check could not remove a topic or a branch again.
 */
public record ScratchNames(String root) {
  public static final String FOLDER = "dorisgraph-check";

  private static final Pattern FORM = Pattern.compile(FOLDER + "/[0-9a-f]{16}(/fork)?");

  public static ScratchNames of(long random) {
    return new ScratchNames(FOLDER + "/" + HexFormat.of().toHexDigits(random));
  }

  public static boolean isScratch(String world) {
    return FORM.matcher(world).matches();
  }

  public String fork() {
    return root + "/fork";
  }
}
