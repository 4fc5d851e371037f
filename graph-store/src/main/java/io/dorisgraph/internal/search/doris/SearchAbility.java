package io.dorisgraph.internal.search.doris;

import io.dorisgraph.internal.sql.dialect.ProbedAbility;

/** What a search asks of Doris, and what it does where Doris lacks that. No answer differs. */
public enum SearchAbility implements ProbedAbility {
  TABLE_VERSIONS(
      "SHOW PARTITIONS tells whether a table has been written",
      "each search assumes that another program has written"),
  PLAIN_WORDS("MATCH finds words of ASCII letters and digits", "texts are scanned with REGEXP"),
  STOP_WORDS("MATCH finds words such as 'the'", "texts are scanned for those with REGEXP"),
  CHINESE("MATCH finds each Chinese character", "texts are scanned for those with REGEXP"),
  OTHER_WORDS(
      "MATCH finds words with other letters, or with punctuation",
      "texts are scanned for those with REGEXP"),
  TEXT_SCORE("score() ranks texts", "DorisGraph reads all the matches, and ranks them"),
  VECTOR_INDEX(
      "each table of vectors has an ANN index", "Doris compares the query with every vector"),
  APPROXIMATE_DISTANCE(
      "an approximate search gives the distances of current rows",
      "Doris compares the query with every vector"),
  VECTOR_COMPARISON(
      "SQL can compare a property with its indexed vector",
      "DorisGraph reads the vectors, and compares them");

  private final String behaviour;
  private final String otherwise;

  SearchAbility(String behaviour, String otherwise) {
    this.behaviour = behaviour;
    this.otherwise = otherwise;
  }

  @Override
  public String behaviour() {
    return behaviour;
  }

  @Override
  public String otherwise() {
    return otherwise;
  }
}
