package io.dorisgraph.internal.layout.doris;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.SqlFiles;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.schema.DorisLayout;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables on Doris: their DDL, and what of it a database has. */
public final class DorisSchema {
  /** The hidden column in which a 1 makes an inserted row delete the row with its key. */
  static final String DELETE_SIGN = "__DORIS_DELETE_SIGN__";

  private static final Pattern TABLE = Pattern.compile("CREATE TABLE IF NOT EXISTS (\\w+)");

  /** A column's line in the DDL. Those that are ours, and so may be added, end in a comment. */
  private static final Pattern COLUMN =
      Pattern.compile("(?m)^ {2}(?<definition>`?(?<name>[a-z_]\\w*)`? .*?),?(?<ours> -- added)?$");

  private static final Pattern SEQUENCE =
      Pattern.compile("\"(function_column\\.sequence_|sequence_mapping\\.)\\w+\" = \"[^\"]*\"");

  private DorisSchema() {}

  /** The statements that make all the tables. */
  public static List<String> createAll(TableOptions options) {
    String colocation =
        options.colocateWith().isEmpty()
            ? ""
            : ", \"colocate_with\" = \"" + options.colocateWith() + "\"";
    String script =
        SqlFiles.read("doris-tables.sql")
            .replace("${buckets}", Integer.toString(options.buckets()))
            .replace("${replicas}", Integer.toString(options.replicas()))
            .replace("${colocation}", colocation);
    return Splitter.on(";\n").trimResults().omitEmptyStrings().splitToList(script);
  }

  /**
   * The statements that add what a database lacks, by their tables. They change no column that it
   * has.
   */
  static Map<String, String> complete(Layout layout, TableOptions options) {
    Map<String, String> statements = new LinkedHashMap<>();
    for (String create : createAll(options)) {
      String table = table(create);
      List<String> missing =
          columns(create)
              .filter(column -> column.ours() && !layout.columns().contains(table, column.name()))
              .map(Declared::definition)
              .toList();
      if (!layout.columns().containsRow(table)) {
        statements.put(table, create);
      } else if (!missing.isEmpty()) {
        statements.put(
            table, "ALTER TABLE " + table + " ADD COLUMN (" + String.join(", ", missing) + ")");
      }
    }
    return statements;
  }

  /** Why these tables could not be written to even with our columns, if that is so. */
  static Optional<String> whyUnfit(Engine engine, Layout layout) {
    for (Entity entity : Entity.values()) {
      Set<String> key = layout.uniqueKey(entity.table());
      Set<String> fixed =
          Sets.union(
              Set.of("world_id"),
              entity.fields().stream().map(entity::column).collect(Collectors.toSet()));
      if (layout.columns().containsRow(entity.table())
          && !(key.containsAll(Set.of("world_id", entity.column(Field.ID)))
              && fixed.containsAll(key))) {
        return Optional.of(
            "%s has no UNIQUE KEY with world_id and %s, so its rows cannot be replaced; copy them into the tables of 'dorisgraph init --print'"
                .formatted(entity.table(), entity.column(Field.ID)));
      }
    }
    return Stream.of(Entity.values())
        .filter(entity -> layout.columns().containsRow(entity.table()))
        .flatMap(
            entity ->
                whyUnmeasured(layout, entity)
                    .or(() -> whySequenced(engine, entity.table()))
                    .stream())
        .findFirst();
  }

  /** Doris cuts off a text that is too long for its column, so the width of a key must be known. */
  private static Optional<String> whyUnmeasured(Layout layout, Entity entity) {
    String column = entity.column(Field.ID);
    return Optional.ofNullable(layout.columns().get(entity.table(), column))
        .map(Layout.Definition::type)
        .filter(type -> !DorisLayout.hasWidth(type))
        .map(
            type ->
                "Doris gives the type of %s.%s as %s, with no width, so a long id could be cut off; it must be a VARCHAR in information_schema.columns"
                    .formatted(entity.table(), column, Texts.quote(type)));
  }

  /**
   * Doris ignores a row or a delete marker whose sequence value is below the stored one. It keeps
   * that of a deleted row too, where no query finds it, so no value would be safe to write.
   */
  private static Optional<String> whySequenced(Engine engine, String table) {
    Column definition = new Column("definition", SqlType.TEXT);
    return engine
        .query("SHOW CREATE TABLE " + table, List.of(new Column("name", SqlType.TEXT), definition))
        .toList()
        .stream()
        .flatMap(row -> SEQUENCE.matcher(row.text(definition)).results())
        .findFirst()
        .map(
            property ->
                "%s has a sequence column (%s), by which Doris would ignore updates and deletions without a word; copy its rows into the tables of 'dorisgraph init --print'"
                    .formatted(table, property.group()));
  }

  /**
   * A text of JSON as a value for a VARIANT. Before 4.1.3 the cast damages quotes and backslashes
   * (apache/doris#63792), and Variant V2 does not parse a string (apache/doris#66858).
   */
  static String asDocument(String sql, boolean cast) {
    return cast ? "CAST(" + sql + " AS JSON)" : sql;
  }

  private record Declared(String name, String definition, boolean ours) {}

  private static Stream<Declared> columns(String create) {
    List<Declared> columns = new ArrayList<>();
    for (Matcher line = COLUMN.matcher(create); line.find(); ) {
      columns.add(
          new Declared(line.group("name"), line.group("definition"), line.group("ours") != null));
    }
    return columns.stream();
  }

  private static String table(String create) {
    return TABLE.matcher(create).results().findFirst().orElseThrow().group(1);
  }
}
