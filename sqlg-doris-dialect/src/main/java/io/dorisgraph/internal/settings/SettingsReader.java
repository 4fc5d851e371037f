package io.dorisgraph.internal.settings;

import com.google.common.base.Joiner;
import com.google.common.primitives.Longs;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Durations;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** Reads typed settings. Each refusal is one line that names the setting and what it takes. */
public class SettingsReader {
  private final Configuration values;
  private final UnaryOperator<String> title;
  private final boolean blankIsUnset;

  /** For a graph's own settings, where a blank value is a mistake. */
  public SettingsReader(Configuration values) {
    this(values, name -> name, false);
  }

  /**
   * For an adapter's settings, where a blank value counts as not given.
   *
   * @param title how a message names a setting
   */
  protected SettingsReader(Map<String, String> values, UnaryOperator<String> title) {
    this(new MapConfiguration(values), title, true);
  }

  private SettingsReader(Configuration values, UnaryOperator<String> title, boolean blankIsUnset) {
    this.values = values;
    this.title = title;
    this.blankIsUnset = blankIsUnset;
  }

  /** The value as it was given, even if the configuration has split it at commas. */
  public final Optional<String> verbatim(String name) {
    return Optional.ofNullable(values.getProperty(name))
        .map(
            value ->
                value instanceof List<?> parts ? Joiner.on(',').join(parts) : value.toString());
  }

  public final Optional<String> text(String name) {
    return verbatim(name).map(String::strip).filter(text -> !(blankIsUnset && text.isEmpty()));
  }

  public final String required(String name, String example) {
    return text(name).orElseThrow(() -> invalid(name, "is missing; give one such as " + example));
  }

  public final boolean flag(String name, boolean fallback) {
    return parse(name, "true or false", BooleanUtils::toBooleanObject).orElse(fallback);
  }

  public final long number(String name, long fallback, long least, long most) {
    return parse(
            name,
            "a whole number from " + least + " to " + most,
            text ->
                Optional.ofNullable(Longs.tryParse(text.replace("_", "")))
                    .filter(value -> value >= least && value <= most)
                    .orElse(null))
        .orElse(fallback);
  }

  public final Optional<Duration> duration(String name) {
    return parse(name, Durations.EXPECTED, Durations::parse);
  }

  /**
   * The password in a setting, or else in the file that another names, or else in the environment.
   */
  public final Optional<String> password(String name, String fileSetting, String variable) {
    return verbatim(name)
        .or(
            () ->
                (blankIsUnset ? text(fileSetting) : verbatim(fileSetting))
                    .map(SettingsReader::readPasswordFile))
        .or(() -> Optional.ofNullable(System.getenv(variable)));
  }

  /** The settings whose names have the prefix, by the rest of their names. */
  public final Map<String, String> section(String prefix) {
    Map<String, String> section = new HashMap<>();
    values
        .getKeys()
        .forEachRemaining(
            name -> {
              if (name.startsWith(prefix)) {
                section.put(name.substring(prefix.length()), verbatim(name).orElse(""));
              }
            });
    return section;
  }

  /** The first name that is not known. A known name that ends in a dot admits a whole section. */
  public final Optional<String> unknownName(Collection<String> known) {
    return section("").keySet().stream()
        .sorted()
        .filter(
            name ->
                known.stream()
                    .noneMatch(
                        each -> each.endsWith(".") ? name.startsWith(each) : name.equals(each)))
        .findFirst();
  }

  public final DorisGraphException invalid(String name, String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT, "the setting " + title.apply(name) + " " + problem);
  }

  /**
   * The end of a message about an unknown name. A name with no space after its colon includes its
   * value, which may be a password, so that is cut off.
   */
  public static String noSuchSetting(String name, String nearest) {
    return "no setting %s; the nearest is '%s'"
        .formatted(Texts.quote(name.replaceFirst("(?s)([:= ]).+", "$1...")), nearest);
  }

  /** Refuses a name that its owner, such as "the server", does not have. */
  public static DorisGraphException unknown(String owner, String name, Collection<String> known) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        owner + " has " + noSuchSetting(name, Texts.nearest(name, known).get(0)));
  }

  /** Returns the file's first line. */
  public static String readPasswordFile(String file) {
    try {
      return Files.readString(Path.of(file)).lines().findFirst().orElse("");
    } catch (IOException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT, "the password file " + file + " cannot be read", e);
    }
  }

  /** The parser gives null for a text that it does not take. */
  final <V> Optional<V> parse(String name, String expected, Function<String, @Nullable V> parser) {
    return text(name)
        .map(
            text ->
                Optional.ofNullable(parser.apply(text))
                    .orElseThrow(
                        () -> invalid(name, "takes " + expected + ", not " + Texts.quote(text))));
  }
}
