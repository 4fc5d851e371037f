package io.dorisgraph.internal.sql.dialect;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.PrintedJson;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The SQL that reads a VARIANT. It rests on the text of the whole document and on the types of its
 * paths, which are also what the JVM gets.
 *
 * <p>A single path is trusted only as a number. How Doris casts it to a text or to JSON depends on
 * the other rows of the table: a text may be parsed as JSON, and a missing key may come as {@code
 * {}}.
 */
record DorisDocuments(DorisDialect dialect, DorisAbilities abilities) {
  /** Stands for each control character that Doris has printed without an escape. */
  private static final String CONTROL = "\u0001";

  /** Whether plans carry a document as its {@link #printed} text, and not as a VARIANT. */
  boolean travelAsText() {
    return !abilities.has(Ability.VARIANT_PASSES);
  }

  /**
   * The types of a VARIANT's paths on one line, and then its JSON. {@link PrintedJson} reads it.
   */
  String printed(String variant) {
    return "CONCAT(%s, '\\n', %s)"
        .formatted(
            abilities.has(Ability.VARIANT_TYPES)
                ? "COALESCE(" + typesOfVariant(variant) + ", '{}')"
                : "'{}'",
            dialect.cast(variant, SqlType.TEXT));
  }

  String json(String document) {
    return travelAsText()
        ? "SUBSTRING(%s, %s + 1)".formatted(document, lineBreak(document))
        : dialect.cast(document, SqlType.TEXT);
  }

  String value(String document, String key, SqlType type) {
    if (type != SqlType.TEXT) {
      return dialect.cast(
          readsPaths() ? subscript(document, key) : member(validJson(document), key), type);
    }
    String text = member(validJson(document), key);
    // Only the path itself has a text's control characters.
    return readsPaths()
        ? "CASE WHEN %s THEN %s ELSE %s END"
            .formatted(
                dialect.contains(text, dialect.textLiteral(CONTROL)),
                dialect.cast(subscript(document, key), type),
                text)
        : text;
  }

  /**
   * Doris prints rare control characters as they are, and rounds the largest double up to one that
   * does not exist. Either would hide every key of the document from its JSON functions.
   */
  private String validJson(String document) {
    abilities.require(Ability.PATTERNS);
    return "REPLACE(%s, '1.797693134862316e', '1.797693134862315e')"
        .formatted(
            dialect.replaceEveryMatch(
                json(document),
                dialect.textLiteral("[\\x00-\\x1F]"),
                dialect.textLiteral("\\\\u0001")));
  }

  /** A VARIANT prints true and 1.0 as 1, so a whole number is told by the type of its path. */
  String kind(String document, String key) {
    String type = "JSON_TYPE(CAST(%s AS JSON), %s)".formatted(validJson(document), path(key));
    String whole = dialect.wholeNumberKind(document, key);
    if (abilities.has(Ability.VARIANT_TYPES)) {
      whole =
          "CASE %s WHEN 'bool' THEN %s WHEN 'double' THEN %s ELSE %s END"
              .formatted(
                  member(types(document), key),
                  dialect.tag(Kind.BOOLEAN),
                  dialect.tag(Kind.DOUBLE),
                  whole);
    }
    String others =
        dialect.kindByJsonType(
            type,
            ImmutableMap.of(
                "string", dialect.tag(Kind.STRING),
                "double", dialect.tag(Kind.DOUBLE),
                "bool", dialect.tag(Kind.BOOLEAN),
                "null", dialect.tag(Kind.NULL),
                "array", dialect.tag(Kind.JSON),
                "object", dialect.tag(Kind.JSON)));
    return "CASE WHEN %s IN ('int', 'bigint', 'largeint') THEN %s ELSE %s END"
        .formatted(type, whole, others);
  }

  /** An array or an object, in the form that {@link PrintedJson#member} takes. */
  String container(String document, String key) {
    String json = value(document, key, SqlType.TEXT);
    if (!abilities.has(Ability.VARIANT_TYPES)) {
      return json;
    }
    // Of all the types, it keeps those under this key that printing hides, without the key's name.
    String hidden = "[{,]\"\\Q" + key + "\\E((?:\\.[^\"]*)?\":\"(?:bool|double)\")|[^{,]+|.";
    return "CONCAT(%s, '\\n', %s)"
        .formatted(
            json,
            dialect.replaceEveryMatch(types(document), dialect.textLiteral(hidden), "'\\\\1'"));
  }

  /**
   * A condition that holds wherever the value is one of these texts or whole numbers, and that
   * Doris can test on the path's own column before it puts any document together.
   */
  String mayBe(String document, String key, SqlType type, String listSql) {
    return readsPaths()
        ? "(%s IN %s)".formatted(dialect.cast(subscript(document, key), type), listSql)
        : "TRUE";
  }

  String member(String json, String... keys) {
    abilities.require(Ability.JSON_PATHS);
    return "JSON_EXTRACT_STRING(" + json + ", " + path(keys) + ")";
  }

  private boolean readsPaths() {
    return !travelAsText() && abilities.has(Ability.VARIANT_PATHS);
  }

  private String subscript(String variant, String key) {
    return variant + "[" + dialect.textLiteral(key) + "]";
  }

  private String types(String document) {
    return travelAsText()
        ? "SUBSTRING(%s, 1, %s - 1)".formatted(document, lineBreak(document))
        : typesOfVariant(document);
  }

  private String lineBreak(String document) {
    abilities.require(Ability.TEXT_FUNCTIONS);
    return "INSTR(" + document + ", '\\n')";
  }

  private String typesOfVariant(String variant) {
    String types = "VARIANT_TYPE(" + variant + ")";
    for (Map.Entry<String, String> name : abilities.typeNames().entrySet()) {
      types = "REPLACE(%s, ':\"%s\"', ':\"%s\"')".formatted(types, name.getKey(), name.getValue());
    }
    return types;
  }

  /** A stored key has no quote, backslash or asterisk, so between quotes it is only ever a name. */
  private String path(String... keys) {
    return dialect.textLiteral(
        Stream.of(keys).map(key -> ".\"" + key + "\"").collect(joining("", "$", "")));
  }
}
