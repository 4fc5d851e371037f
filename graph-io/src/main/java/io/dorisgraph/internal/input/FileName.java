package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a table's path says about its rows.
 *
 * @param label the file's name without its endings, or for one of many parts, their folder's
 * @param partitions the values of the folders just above it that are named as in year=2024
 */
record FileName(String label, Map<String, @Nullable String> partitions) {
  private static final Pattern ENDINGS =
      Pattern.compile("(?i)(\\.(snappy|zstd|gz))?(\\.\\w+?)?(\\.gz)?$");
  private static final Pattern SHARD = Pattern.compile("(?i)part[-_]\\d+.*");
  private static final Pattern PARTITION = Pattern.compile("(\\w+)=((?:[^%]|%\\p{XDigit}{2})*+)");
  private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

  static FileName of(Path file) {
    String name = ENDINGS.matcher(String.valueOf(file.getFileName())).replaceFirst("");
    Map<String, @Nullable String> partitions = new LinkedHashMap<>();
    for (Path each :
        Lists.reverse(
            Lists.newArrayList(requireNonNull(file.toAbsolutePath().normalize().getParent())))) {
      Matcher partition = PARTITION.matcher(each.toString());
      if (!partition.matches()) {
        boolean isPart = !partitions.isEmpty() || SHARD.matcher(name).matches();
        return new FileName(isPart ? each.toString() : name, partitions);
      }
      String value = URLDecoder.decode(partition.group(2).replace("+", "%2B"), UTF_8);
      partitions.putIfAbsent(partition.group(1), value.equals(NO_VALUE) ? null : value);
    }
    return new FileName(name, partitions);
  }
}
