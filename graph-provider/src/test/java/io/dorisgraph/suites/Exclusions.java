package io.dorisgraph.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** The tests of TinkerPop's that do not apply here. */
final class Exclusions {

  private Exclusions() {}

  /** The reason for each name. In the file a reason is a line, and its names are indented below. */
  static Map<String, String> read(String suite) {
    Map<String, String> reasons = new HashMap<>();
    String reason = "";
    try {
      for (String line :
          Resources.readLines(Resources.getResource(suite + "-exclusions.txt"), UTF_8)) {
        if (line.startsWith(" ")) {
          reasons.put(line.strip(), reason);
        } else {
          reason = line;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return reasons;
  }
}
