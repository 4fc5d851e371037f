package io.dorisgraph.benchmarks.snb;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Workload;

/** The Interactive workload's reads in Cypher, with the columns of their Gremlin forms. */
final class InteractiveCypher {
  private static final String CIRCLE =
      """
      MATCH (p:person {uid: $person})-[:knows*1..2]-(f:person) WHERE f <> p WITH DISTINCT f
      """;

  /** The twenty latest messages m, each with its creator f. */
  private static final String LATEST =
      """
      WITH f, m ORDER BY m.creationDate DESC, m.uid LIMIT 20
      RETURN %s AS author, m.uid AS messageId, %s AS content, m.creationDate AS creationDate
      ORDER BY creationDate DESC, messageId""";

  private static final String NAMED =
      "{personId: f.uid, firstName: f.firstName, lastName: f.lastName}";
  private static final String NAMES =
      "f.uid AS personId, f.firstName AS firstName, f.lastName AS lastName";
  private static final String CONTENT = "coalesce(m.content, m.imageFile)";

  /** What follows once each namesake f has its distance. */
  private static final String PROFILES =
      """
      ORDER BY distance, f.lastName, f.uid LIMIT 20
      MATCH (f)-[:isLocatedIn]->(home:city)
      OPTIONAL MATCH (f)-[s:studyAt]->(u:university)-[:isLocatedIn]->(c:city)
      WITH f, distance, home, collect(CASE WHEN u.uid IS NULL THEN NULL
        ELSE {name: u.name, year: s.classYear, place: c.name} END) AS universities
      OPTIONAL MATCH (f)-[w:workAt]->(o:company)-[:isLocatedIn]->(n:country)
      WITH f, distance, home, universities, collect(CASE WHEN o.uid IS NULL THEN NULL
        ELSE {name: o.name, year: w.workFrom, place: n.name} END) AS companies
      RETURN distance, {personId: f.uid, firstName: f.firstName, lastName: f.lastName,
        birthday: f.birthday, creationDate: f.creationDate, gender: f.gender,
        browserUsed: f.browserUsed, locationIP: f.locationIP, email: f.email, language: f.language,
        city: home.name, universities: universities, companies: companies} AS friend
      ORDER BY distance, f.lastName, f.uid""";

  private static final ImmutableMap<String, String> STATEMENTS =
      ImmutableMap.<String, String>builder()
          .put(
              "IS1",
              """
              MATCH (f:person {uid: $person})-[:isLocatedIn]->(c:city)
              RETURN %s, f.birthday AS birthday, f.locationIP AS locationIP, f.browserUsed AS browserUsed,
                c.uid AS cityId, f.gender AS gender, f.creationDate AS creationDate"""
                  .formatted(NAMES))
          .put(
              "IS2",
              """
              MATCH (:person {uid: $person})<-[:hasCreator]-(m:message)
              WITH m ORDER BY m.creationDate DESC, m.uid DESC LIMIT 10
              MATCH (m)-[:replyOf*0..]->(root:post)-[:hasCreator]->(f:person)
              RETURN m.uid AS messageId, %s AS content, m.creationDate AS creationDate,
                {postId: root.uid, author: %s} AS post
              ORDER BY creationDate DESC, messageId DESC"""
                  .formatted(CONTENT, NAMED))
          .put(
              "IS3",
              """
              MATCH (:person {uid: $person})-[k:knows]-(f:person)
              RETURN %s, k.creationDate AS since ORDER BY since DESC, personId"""
                  .formatted(NAMES))
          .put(
              "IS4",
              """
              MATCH (m:message {uid: $message})
              RETURN m.creationDate AS creationDate, %s AS content"""
                  .formatted(CONTENT))
          .put("IS5", "MATCH (:message {uid: $message})-[:hasCreator]->(f:person) RETURN " + NAMES)
          .put(
              "IS6",
              """
              MATCH (:message {uid: $message})-[:replyOf*0..]->(:post)
                <-[:containerOf]-(o:forum)-[:hasModerator]->(f:person)
              RETURN o.uid AS forumId, o.title AS title, %s AS moderator"""
                  .formatted(NAMED))
          .put(
              "IS7",
              """
              MATCH (m:message {uid: $message})-[:hasCreator]->(a:person)
              MATCH (m)<-[:replyOf]-(c:comment)-[:hasCreator]->(f:person)
              WITH c, f, EXISTS { MATCH (f)-[:knows]-(a) } AS knows
              RETURN c.uid AS commentId, c.content AS content, c.creationDate AS creationDate,
                %s AS replyAuthor, knows
              ORDER BY creationDate DESC, f.uid, commentId"""
                  .formatted(NAMED))
          .put(
              "IC1",
              """
              MATCH (p:person {uid: $person}), (f:person {firstName: $firstName}) WHERE f <> p
              MATCH way = shortestPath((p)-[:knows*1..3]-(f)) WITH f, length(way) AS distance
              """
                  + PROFILES)
          .put(
              "IC2",
              """
              MATCH (:person {uid: $person})-[:knows]-(f:person)<-[:hasCreator]-(m:message)
              WHERE m.creationDate <= $date
              """
                  + LATEST.formatted(NAMED, CONTENT))
          .put(
              "IC3",
              CIRCLE
                  + """
              MATCH (f)-[:isLocatedIn]->(:city)-[:isPartOf]->(home:country)
              WHERE home.name <> $x AND home.name <> $y
              MATCH (f)<-[:hasCreator]-(m:message)-[:isLocatedIn]->(c:country)
              WHERE m.creationDate >= $since AND m.creationDate < $until AND (c.name = $x OR c.name = $y)
              WITH f, count(CASE WHEN c.name = $x THEN 1 END) AS xCount,
                count(CASE WHEN c.name = $y THEN 1 END) AS yCount
              WHERE xCount > 0 AND yCount > 0
              RETURN %s, xCount, yCount ORDER BY xCount + yCount DESC, personId LIMIT 20"""
                      .formatted(NAMES))
          .put(
              "IC4",
              """
              MATCH (:person {uid: $person})-[:knows]-(:person)<-[:hasCreator]-(m:post)-[:hasTag]->(t:tag)
              WHERE m.creationDate < $until
              WITH t.name AS tag, min(m.creationDate) AS earliest, count(*) AS posts WHERE earliest >= $since
              RETURN tag, posts ORDER BY posts DESC, tag LIMIT 10""")
          .put(
              "IC5",
              CIRCLE
                  + """
              MATCH (f)<-[j:hasMember]-(o:forum) WHERE j.joinDate > $date
              WITH o, collect(f.uid) AS members
              OPTIONAL MATCH (o)-[:containerOf]->(m:post)-[:hasCreator]->(c:person) WHERE c.uid IN members
              WITH o, count(m.uid) AS postCount
              RETURN o.title AS title, postCount ORDER BY postCount DESC, o.uid LIMIT 20""")
          .put(
              "IC6",
              CIRCLE
                  + """
              MATCH (f)<-[:hasCreator]-(m:post)-[:hasTag]->(:tag {name: $tag})
              MATCH (m)-[:hasTag]->(t:tag) WHERE t.name <> $tag
              RETURN t.name AS tag, count(*) AS posts ORDER BY posts DESC, tag LIMIT 10""")
          .put(
              "IC7",
              """
              MATCH (p:person {uid: $person})<-[:hasCreator]-(:message)<-[l:likes]-(f:person)
              WITH p, f, max(l.creationDate) AS likeDate ORDER BY likeDate DESC, f.uid LIMIT 20
              MATCH (p)<-[:hasCreator]-(liked:message)<-[k:likes]-(f) WHERE k.creationDate = likeDate
              WITH p, f, likeDate, min(liked.uid) AS messageId
              MATCH (p)<-[:hasCreator]-(m:message) WHERE m.uid = messageId
              WITH f, m, likeDate, messageId, NOT EXISTS { MATCH (f)-[:knows]-(p) } AS isNew
              RETURN %s AS liker, likeDate, messageId, %s AS content,
                floor((likeDate - m.creationDate) / 60000.0) AS minutesLatency, isNew
              ORDER BY likeDate DESC, f.uid"""
                  .formatted(NAMED, CONTENT))
          .put(
              "IC8",
              """
              MATCH (:person {uid: $person})<-[:hasCreator]-(:message)
                <-[:replyOf]-(m:comment)-[:hasCreator]->(f:person)
              """
                  + LATEST.formatted(NAMED, "m.content"))
          .put(
              "IC9",
              CIRCLE
                  + """
              MATCH (f)<-[:hasCreator]-(m:message) WHERE m.creationDate < $date
              """
                  + LATEST.formatted(NAMED, CONTENT))
          .put(
              "IC10",
              """
              MATCH (p:person {uid: $person})-[:knows]-(:person)-[:knows]-(f:person)
              WHERE f <> p AND (f.birthMonth = $month AND f.birthDayOfMonth >= 21
                OR f.birthMonth = $nextMonth AND f.birthDayOfMonth < 22)
              WITH DISTINCT p, f WHERE NOT EXISTS { MATCH (f)-[:knows]-(p) }
              OPTIONAL MATCH (f)<-[:hasCreator]-(m:post)-[:hasTag]->(:tag)<-[:hasInterest]-(p)
              WITH f, count(DISTINCT m.uid) AS common
              MATCH (f)-[:isLocatedIn]->(c:city)
              WITH f, c, common, COUNT { MATCH (f)<-[:hasCreator]-(:post) } AS posts
              RETURN %s, f.gender AS gender, c.name AS city, 2.0 * common - posts AS score
              ORDER BY score DESC, personId LIMIT 10"""
                  .formatted(NAMES))
          .put(
              "IC11",
              CIRCLE
                  + """
              MATCH (f)-[w:workAt]->(o:company)-[:isLocatedIn]->(:country {name: $country})
              WHERE w.workFrom < $year
              RETURN %s AS person, o.name AS company, w.workFrom AS workFrom
              ORDER BY workFrom, f.uid, company DESC LIMIT 10"""
                      .formatted(NAMED))
          .put(
              "IC12",
              """
              MATCH (:person {uid: $person})-[:knows]-(f:person)<-[:hasCreator]-(m:comment)
                -[:replyOf]->(:post)-[:hasTag]->(t:tag)-[:hasType]->(:tagClass)
                -[:isSubclassOf*0..]->(:tagClass {name: $tagClass})
              WITH f, collect(DISTINCT t.name) AS tags, count(DISTINCT m.uid) AS replies
              RETURN %s AS expert, tags, replies ORDER BY replies DESC, f.uid LIMIT 20"""
                  .formatted(NAMED))
          .put(
              "IC13",
              """
              MATCH (p:person {uid: $person}), (q:person {uid: $other})
              MATCH way = shortestPath((p)-[:knows*]-(q)) RETURN 1.0 * coalesce(min(length(way)), -1)""")
          .put(
              "IC14",
              """
              MATCH (p:person {uid: $person}), (q:person {uid: $other})
              MATCH way = allShortestPaths((p)-[:knows*1..5]-(q))
              WITH nodes(way) AS people UNWIND range(1, size(people) - 1) AS i
              WITH reduce(ids = people[0].uid, n IN tail(people) | ids + ' ' + n.uid) AS path,
                people[i - 1] AS a, people[i] AS b
              WITH path,
                COUNT { MATCH (a)<-[:hasCreator]-(:message)-[:replyOf]-(:message)-[:hasCreator]->(b) } AS replies,
                COUNT { MATCH (a)<-[:hasCreator]-(:comment)-[:replyOf]-(:comment)-[:hasCreator]->(b) } AS toComments
              RETURN path, sum(replies - 0.5 * toComments) AS weight ORDER BY weight DESC, path""")
          .buildOrThrow();

  /**
   * Kuzu has its own syntax for shortest paths, and joins where the others look a value up in a
   * list.
   */
  private static final ImmutableMap<String, String> IN_KUZU =
      ImmutableMap.of(
          "IC1",
          """
          MATCH (p:person {uid: $person})-[e:knows* SHORTEST 1..3]-(f:person)
          WHERE f.firstName = $firstName AND f <> p WITH f, length(e) AS distance
          """
              + PROFILES,
          "IC5",
          CIRCLE
              + """
          MATCH (f)<-[j:hasMember]-(o:forum) WHERE j.joinDate > $date
          OPTIONAL MATCH (o)-[:containerOf]->(m:post)-[:hasCreator]->(f)
          WITH o, count(m.uid) AS postCount
          RETURN o.title AS title, postCount ORDER BY postCount DESC, o.uid LIMIT 20""",
          "IC13",
          """
          MATCH (:person {uid: $person})-[e:knows* SHORTEST 1..30]-(:person {uid: $other})
          RETURN 1.0 * coalesce(min(length(e)), -1)""",
          "IC14",
          """
          MATCH (p:person {uid: $person})-[e:knows* ALL SHORTEST 1..5]-(q:person {uid: $other})
          WITH list_append(list_prepend(properties(nodes(e), 'uid'), p.uid), q.uid) AS ids
          UNWIND range(2, size(ids)) AS i
          WITH list_to_string(' ', ids) AS path, ids[i - 1] AS one, ids[i] AS another
          OPTIONAL MATCH (a:person)<-[:hasCreator]-(x:message)-[:replyOf]-(y:message)-[:hasCreator]->(b:person)
          WHERE a.uid = one AND b.uid = another
          RETURN path, sum(CASE WHEN x.uid IS NULL THEN 0.0 WHEN label(x) = label(y) THEN 0.5 ELSE 1.0 END) AS weight
          ORDER BY weight DESC, path""");

  private InteractiveCypher() {}

  /** Gives a read the statement of the code that begins its name. */
  static Workload add(Workload read) {
    String code = read.name().substring(0, read.name().indexOf(' '));
    String statement = requireNonNull(STATEMENTS.get(code), code);
    String inKuzu = IN_KUZU.get(code);
    return inKuzu == null
        ? Schema.inCypher(read, statement)
        : read.inCypher(statement)
            .on(
                Schema.inKuzu(
                    "Has a form of its own, for its syntax of shortest paths or to be a join.",
                    inKuzu),
                Dialect.KUZU);
  }
}
