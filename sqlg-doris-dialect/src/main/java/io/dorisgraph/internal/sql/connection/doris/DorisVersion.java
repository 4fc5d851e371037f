package io.dorisgraph.internal.sql.connection.doris;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A release of Doris.
 *
 * @param comment all that the server says of itself, which tells builds of one number apart
 */
public record DorisVersion(int major, int minor, int patch, boolean cloud, String comment) {
  private static final Pattern BRAND = Pattern.compile("(?i)doris|selectdb|velodb");
  private static final Pattern APACHE_RELEASE =
      Pattern.compile("(?i)doris-[1-9]\\d*\\.\\d+\\.\\d+");
  private static final Pattern VENDOR = Pattern.compile("(?i)selectdb|velodb");
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})");

  /** Reads {@code @@version_comment}. A build with no number, or with 0.0.0, is taken for 4.1.5. */
  static Optional<DorisVersion> of(String comment) {
    if (!BRAND.matcher(comment).find()) {
      return Optional.empty();
    }
    boolean cloud = comment.toLowerCase(Locale.ROOT).contains("cloud mode");
    Matcher number = NUMBER.matcher(comment);
    return Optional.of(
        number.find() && !number.group().equals("0.0.0")
            ? new DorisVersion(
                Integer.parseInt(number.group(1)),
                Integer.parseInt(number.group(2)),
                Integer.parseInt(number.group(3)),
                cloud,
                comment)
            : new DorisVersion(4, 1, 5, cloud, comment));
  }

  /**
   * Whether the number is one of Apache's own. Vendors count otherwise, and a local build has none.
   */
  public boolean isApacheRelease() {
    return APACHE_RELEASE.matcher(comment).find() && !VENDOR.matcher(comment).find();
  }

  public boolean isAtLeast(int otherMajor, int otherMinor, int otherPatch) {
    return Arrays.compare(
            new int[] {major, minor, patch}, new int[] {otherMajor, otherMinor, otherPatch})
        >= 0;
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
