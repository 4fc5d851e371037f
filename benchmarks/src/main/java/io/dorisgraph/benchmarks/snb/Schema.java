package io.dorisgraph.benchmarks.snb;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Query;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.util.List;

/**
 * The properties of each label. Times are milliseconds since 1970. A person's languages and
 * addresses are one text each, and the month and the day of a birthday are properties too.
 */
final class Schema {
  static final ImmutableMap<String, String> SUPERTYPES =
      ImmutableMap.of("post", "message", "comment", "message");

  private Schema() {}

  static Workload inCypher(Workload read, String statement) {
    return read.inCypher(statement).on(inKuzu("", statement), Dialect.KUZU);
  }

  /** Kuzu has no supertypes, so there a message is of either table. */
  static Query inKuzu(String note, String statement) {
    return new Query.Cypher(note, statement.replace(":message", ":post:comment"), false);
  }

  static List<String> columns(String label) {
    return switch (label) {
      case "person" ->
          List.of(
              "firstName:string",
              "lastName:string",
              "gender:string",
              "birthday:long",
              "birthMonth:int",
              "birthDayOfMonth:int",
              "creationDate:long",
              "locationIP:string",
              "browserUsed:string",
              "language:string",
              "email:string");
      case "forum" -> List.of("title:string", "creationDate:long");
      case "post" ->
          List.of(
              "creationDate:long",
              "locationIP:string",
              "browserUsed:string",
              "content:string",
              "length:int",
              "imageFile:string",
              "language:string");
      case "comment" ->
          List.of(
              "creationDate:long",
              "locationIP:string",
              "browserUsed:string",
              "content:string",
              "length:int");
      case "tag", "tagClass", "city", "country", "continent", "company", "university" ->
          List.of("name:string", "url:string");
      case "knows", "likes" -> List.of("creationDate:long");
      case "hasMember" -> List.of("joinDate:long");
      case "studyAt" -> List.of("classYear:int");
      case "workAt" -> List.of("workFrom:int");
      default -> List.of();
    };
  }
}
