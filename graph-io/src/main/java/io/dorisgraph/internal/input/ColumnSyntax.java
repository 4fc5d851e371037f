package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.Texts;
import java.net.URLDecoder;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a format's column names are read: in Neptune's style ({@code ~id}) or Neo4j's ({@code :ID}).
 */
public enum ColumnSyntax {
  /** What follows a colon must be a type. */
  CSV,
  /** Columns have types of their own, so what follows a colon may be part of the name. */
  PARQUET,
  /** A property's name is taken as it is. */
  JSON;

  /** Longer names are not searched for Neo4j's fields, which could take long. */
  private static final int MAX_SEARCHED = 2_000;

  private static final Pattern SYSTEM =
      Pattern.compile(
          "~(?<neptune>id|label|from|to)(?::\\s*(?:string|ignore))?|(?<key>[^,;|\\t]*?)\\s*+(?<!\\\\):\\s*+(?<neo4j>ID|LABEL|TYPE|START_ID|END_ID|IGNORE)\\s*+(?:\\((?<space>[^)]*+)\\))?(?:\\{[^}]*+})?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern TYPED =
      Pattern.compile(
          "(?<key>.*?)(?<!\\\\):(?<type>[^:(\\[{]++)(?:\\((?<cardinality>single|set|list)\\))?(?<array>\\[])?(?:\\{(?<options>[^}]*+)})?",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  private static final Pattern ZONE = Pattern.compile("(?i)timezone\\s*:\\s*['\"]?([^,'\"\\s]+)");
  private static final Pattern ESCAPED = Pattern.compile("~(?:%\\p{XDigit}{2})++");
  private static final ImmutableMap<String, Field> FIELDS =
      ImmutableMap.<String, Field>builder()
          .put("id", Field.ID)
          .put("label", Field.LABEL)
          .put("type", Field.LABEL)
          .put("from", Field.SOURCE_ID)
          .put("start_id", Field.SOURCE_ID)
          .put("to", Field.TARGET_ID)
          .put("end_id", Field.TARGET_ID)
          .buildOrThrow();

  /** The name of a column that is read as a property with this key, given what follows the key. */
  public String name(String key, String suffix) {
    String name = (this == CSV ? key.replace(":", "\\:") : key) + suffix;
    try {
      Column column = column(0, name, false);
      Column.Property property = column.property();
      if (column.field() == null
          && property != null
          && property.key().equals(key)
          && (property.type() == null) == suffix.isEmpty()
          && CharMatcher.anyOf("\r\n\0").matchesNoneOf(key)) {
        return name;
      }
    } catch (BadRow e) {
      // It needs the escape, too.
    }
    return escaped(key) + suffix;
  }

  /** A name that any key can have, and no other. */
  public static String escaped(String key) {
    return "~" + HexFormat.of().withPrefix("%").withUpperCase().formatHex(key.getBytes(UTF_8));
  }

  /** Whether the name says by itself that its column has ids. */
  boolean namesAnId(String name) {
    Matcher system = system(name.strip());
    return system != null && field(system) != null && field(system) != Field.LABEL;
  }

  /** Takes whether the table has Neptune's column of ids, and so its sets. */
  Column column(int index, String written, boolean isNeptunes) {
    String name = this == JSON ? written : written.strip();
    Column unused = Column.of(index, name, null);
    Matcher system = system(name);
    if (system != null) {
      String key = key(Strings.nullToEmpty(system.group("key")));
      String space = Strings.nullToEmpty(system.group("space")).strip();
      Field field = field(system);
      return new Column(
          index,
          name,
          field,
          space.isEmpty() ? "" : space + ":",
          field == Field.ID && !key.isEmpty() ? Column.Property.of(key, CellType.STRING) : null);
    } else if (name.isEmpty() || (name.equals(FileProperties.EXACT) && this != CSV)) {
      return unused;
    }
    Column.Property property = property(unused, isNeptunes);
    if (property.key().startsWith("~") || (this == CSV && name.startsWith(":"))) {
      throw new BadRow(
          unused, "no such column is known, and a property's name cannot start like this");
    }
    return Column.of(index, name, property);
  }

  private Column.Property property(Column column, boolean isNeptunes) {
    Matcher typed = TYPED.matcher(column.name());
    if (this == JSON || !typed.matches()) {
      return Column.Property.of(key(column.name()), null);
    }
    String typeName = typed.group("type").strip();
    Optional<CellType> type = CellType.named(typeName);
    if (type.isEmpty() && this == PARQUET) {
      return Column.Property.of(key(column.name()), null);
    } else if (type.isEmpty()) {
      throw new BadRow(
          column,
          "%s is not a type. Use one of %s, or write a colon in a name as \\:"
              .formatted(Texts.quote(typeName), CellType.names()));
    }
    String cardinality = typed.group("cardinality");
    boolean isArray = typed.group("array") != null;
    boolean isSet = isNeptunes && !"single".equalsIgnoreCase(cardinality);
    Column.Plurality several = isSet ? Column.Plurality.MULTI : Column.Plurality.LIST;
    Column.Cardinality set =
        isArray || cardinality != null ? Column.Cardinality.SET : Column.Cardinality.IMPLIED_SET;
    return new Column.Property(
        key(typed.group("key")),
        type.get(),
        isArray ? several : Column.Plurality.ONE,
        isSet && type.get() != CellType.EXACT ? set : Column.Cardinality.SINGLE,
        zone(column, Strings.nullToEmpty(typed.group("options"))));
  }

  private static ZoneId zone(Column column, String options) {
    Matcher zone = ZONE.matcher(options);
    try {
      return zone.find() ? ZoneId.of(zone.group(1)) : ZoneOffset.UTC;
    } catch (DateTimeException e) {
      throw new BadRow(column, Texts.quote(zone.group(1)) + " is not a time zone");
    }
  }

  /** Outside CSV, a name such as rdf:type is far likelier to be a property's than Neo4j's. */
  private @Nullable Matcher system(String name) {
    Matcher system = SYSTEM.matcher(name);
    if (name.length() > MAX_SEARCHED || !system.matches()) {
      return null;
    }
    String neo4j = Strings.nullToEmpty(system.group("neo4j"));
    boolean isMeant =
        this == CSV
            || Strings.isNullOrEmpty(system.group("key"))
            || (this == PARQUET && neo4j.equals(neo4j.toUpperCase(Locale.ROOT)));
    return isMeant ? system : null;
  }

  private String key(String written) {
    if (ESCAPED.matcher(written).matches()) {
      return URLDecoder.decode(written.substring(1), UTF_8);
    }
    return this == JSON ? written : written.strip().replace("\\:", ":");
  }

  private static @Nullable Field field(Matcher system) {
    return FIELDS.get(
        requireNonNullElse(system.group("neptune"), system.group("neo4j"))
            .toLowerCase(Locale.ROOT));
  }
}
