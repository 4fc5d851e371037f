package io.dorisgraph.internal.sql.connection.doris;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.sql.dialect.Ability;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A question that tells whether a cluster has an ability.
 *
 * @param query gives one row, with a text in the column {@code answer}
 * @param expected matches the answer of a cluster that has it
 */
record Probe(Ability ability, String query, Pattern expected) {
  static Probe of(Ability ability, String query, String answer) {
    return new Probe(ability, query, Pattern.compile(Pattern.quote(answer)));
  }

  /** Asks for an expression, as text. */
  static Probe value(Ability ability, String sql, String answer) {
    return of(ability, "SELECT CAST(" + sql + " AS STRING) AS answer", answer);
  }

  /** Asks whether all the conditions hold. If not, the answer names the first that does not. */
  static Probe all(Ability ability, String... conditions) {
    String cases =
        IntStream.range(0, conditions.length)
            .mapToObj(
                i ->
                    "WHEN NOT COALESCE(%s, FALSE) THEN 'condition %s fails'"
                        .formatted(conditions[i], i + 1))
            .collect(joining(" "));
    return of(ability, "SELECT CASE " + cases + " ELSE 'yes' END AS answer", "yes");
  }
}
