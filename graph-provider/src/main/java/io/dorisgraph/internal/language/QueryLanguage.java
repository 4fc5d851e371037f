package io.dorisgraph.internal.language;

import java.util.regex.Pattern;

/** The language of a query's text. */
public enum QueryLanguage {
  GREMLIN,
  CYPHER;

  private static final Pattern FIRST_CLAUSE =
      Pattern.compile(
          "(?i)(?:\\s|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+(?:MATCH|OPTIONAL|CREATE|MERGE|UNWIND|WITH|RETURN|CALL|FOREACH|SHOW|DROP|LOAD|USE|EXPLAIN|PROFILE|INSERT|ALTER|GRANT|DENY|REVOKE)\\b");

  /** Gremlin begins with {@code g}, and Cypher with the word of a clause. */
  public static QueryLanguage of(String text) {
    return FIRST_CLAUSE.matcher(text).lookingAt() ? CYPHER : GREMLIN;
  }
}
