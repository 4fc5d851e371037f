package io.dorisgraph.benchmarks.snb;

import static io.dorisgraph.benchmarks.snb.ShortReads.content;
import static io.dorisgraph.benchmarks.snb.ShortReads.named;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Query;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Values;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The fourteen complex reads of SNB's Interactive workload. Ids break every tie, as texts. */
final class ComplexReads {
  private static final String KNOWS = "knows";
  private static final String CREATOR = "hasCreator";
  private static final String DATE = "creationDate";

  static final ImmutableList<Workload> ALL =
      ImmutableList.of(
          read(
              "IC1 Friends with a certain name",
              values -> Map.of("firstName", values.any("firstName")),
              ComplexReads::namesakes),
          read(
              "IC2 Recent messages by friends",
              ComplexReads::date,
              (s, draw) -> latest(friends(s, draw).in(CREATOR).has(DATE, P.lte(draw.get("date"))))),
          read(
              "IC3 Friends who have been to two countries",
              ComplexReads::journey,
              ComplexReads::travellers),
          read("IC4 New topics", values -> period(values, 30), ComplexReads::newTopics),
          read("IC5 New groups", ComplexReads::date, ComplexReads::newGroups),
          read(
              "IC6 Tag co-occurrence",
              values -> Map.of("tag", values.any("tag")),
              ComplexReads::relatedTags),
          read("IC7 Recent likers", Workload.NO_PARAMETERS, ComplexReads::recentLikers),
          read(
              "IC8 Recent replies",
              Workload.NO_PARAMETERS,
              (s, draw) -> latest(person(s, draw).in(CREATOR).in("replyOf"))),
          read(
              "IC9 Recent messages by friends of friends",
              ComplexReads::date,
              (s, draw) -> latest(circle(s, draw).in(CREATOR).has(DATE, P.lt(draw.get("date"))))),
          read("IC10 Friend recommendation", ComplexReads::months, ComplexReads::recommendations),
          read(
              "IC11 Job referral",
              values ->
                  Map.of("country", values.any("country"), "year", values.between(2004, 2012)),
              ComplexReads::referrals),
          read(
              "IC12 Expert search",
              values -> Map.of("tagClass", values.any("tagClass")),
              ComplexReads::experts),
          read("IC13 Single shortest path", ComplexReads::other, ComplexReads::distance),
          read("IC14 Trusted connection paths", ComplexReads::other, ComplexReads::trustedPaths));

  private ComplexReads() {}

  /** Each starts from a new person. */
  private static Workload read(String name, Workload.Parameters others, Query.Form form) {
    return Workload.of(
            name,
            Workload.Kind.INTERACTIVE,
            values ->
                ImmutableMap.<String, Object>builder()
                    .put("person", values.fresh("person"))
                    .putAll(others.draw(values))
                    .buildOrThrow(),
            form)
        .inOrder();
  }

  private static Map<String, Object> date(Values values) {
    return Map.of("date", Long.valueOf(values.any("date")));
  }

  private static Map<String, Object> other(Values values) {
    return Map.of("other", values.fresh("person"));
  }

  private static Map<String, Object> months(Values values) {
    int month = values.between(1, 12);
    return Map.of("month", month, "nextMonth", month % 12 + 1);
  }

  private static Map<String, Object> period(Values values, int days) {
    long start = Long.parseLong(values.any("date"));
    return Map.of("since", start, "until", start + Duration.ofDays(days).toMillis());
  }

  private static Map<String, Object> journey(Values values) {
    String first = values.any("country");
    String second =
        Stream.generate(() -> values.any("country"))
            .limit(100)
            .filter(name -> !name.equals(first))
            .findFirst()
            .orElse(first);
    return ImmutableMap.<String, Object>builder()
        .putAll(period(values, 180))
        .put("x", first)
        .put("y", second)
        .buildOrThrow();
  }

  private static Traversal<?, ?> namesakes(Source s, Draw draw) {
    return person(s, draw)
        .union(namesakesAt(1, draw), namesakesAt(2, draw), namesakesAt(3, draw))
        .group()
        .by(__.select("friend"))
        .by(__.select("hops").min())
        .unfold()
        .order()
        .by(Column.values)
        .by(__.select(Column.keys).values("lastName"))
        .by(__.select(Column.keys).id())
        .limit(20)
        .project("distance", "friend")
        .by(Column.values)
        .by(
            named(
                    __.select(Column.keys),
                    "birthday",
                    DATE,
                    "gender",
                    "browserUsed",
                    "locationIP",
                    "email",
                    "language",
                    "city",
                    "universities",
                    "companies")
                .by("birthday")
                .by(DATE)
                .by("gender")
                .by("browserUsed")
                .by("locationIP")
                .by("email")
                .by("language")
                .by(__.out("isLocatedIn").values("name"))
                .by(organisations("studyAt", "classYear"))
                .by(organisations("workAt", "workFrom")));
  }

  private static Traversal<?, Map<String, Object>> namesakesAt(int hops, Draw draw) {
    GraphTraversal<Vertex, Vertex> reached = __.start();
    for (int hop = 0; hop < hops; hop++) {
      reached = reached.both(KNOWS).dedup();
    }
    return reached
        .has("firstName", draw.text("firstName"))
        .not(__.hasId(draw.text("person")))
        .project("friend", "hops")
        .by()
        .by(__.constant(hops));
  }

  private static Traversal<?, ?> organisations(String relation, String year) {
    return __.outE(relation)
        .project("name", "year", "place")
        .by(__.inV().values("name"))
        .by(year)
        .by(__.inV().out("isLocatedIn").values("name"))
        .fold();
  }

  private static Traversal<?, ?> travellers(Source s, Draw draw) {
    return named(
            circle(s, draw)
                .not(
                    __.out("isLocatedIn")
                        .out("isPartOf")
                        .has("name", P.within(draw.text("x"), draw.text("y")))),
            "xCount",
            "yCount")
        .by(messagesFrom(draw.text("x"), draw))
        .by(messagesFrom(draw.text("y"), draw))
        .where(__.select("xCount").is(P.gt(0)))
        .where(__.select("yCount").is(P.gt(0)))
        .order()
        .by(__.math("xCount + yCount"), Order.desc)
        .by(__.select("personId"))
        .limit(20);
  }

  private static Traversal<?, ?> messagesFrom(String country, Draw draw) {
    return __.in(CREATOR)
        .has(DATE, P.between(draw.get("since"), draw.get("until")))
        .out("isLocatedIn")
        .has("name", country)
        .count();
  }

  private static Traversal<?, ?> newTopics(Source s, Draw draw) {
    return friends(s, draw)
        .in(CREATOR)
        .hasLabel("post")
        .has(DATE, P.lt(draw.get("until")))
        .as("post")
        .out("hasTag")
        .group()
        .by("name")
        .by(__.select("post").values(DATE).fold())
        .unfold()
        .where(__.select(Column.values).min(Scope.local).is(P.gte(draw.get("since"))))
        .project("tag", "posts")
        .by(Column.keys)
        .by(__.select(Column.values).count(Scope.local))
        .order()
        .by(__.select("posts"), Order.desc)
        .by(__.select("tag"))
        .limit(10);
  }

  private static Traversal<?, ?> newGroups(Source s, Draw draw) {
    return circle(s, draw)
        .inE("hasMember")
        .has("joinDate", P.gt(draw.get("date")))
        .group()
        .by(__.outV())
        .by(__.inV().fold())
        .unfold()
        .as("entry")
        .select(Column.values)
        .as("members")
        .select("entry")
        .select(Column.keys)
        .project("forum", "posts")
        .by()
        .by(__.out("containerOf").out(CREATOR).where(P.within("members")).count())
        .order()
        .by(__.select("posts"), Order.desc)
        .by(__.select("forum").id())
        .limit(20)
        .project("title", "postCount")
        .by(__.select("forum").values("title"))
        .by(__.select("posts"));
  }

  private static Traversal<?, ?> relatedTags(Source s, Draw draw) {
    return circle(s, draw)
        .in(CREATOR)
        .hasLabel("post")
        .where(__.out("hasTag").has("name", draw.text("tag")))
        .out("hasTag")
        .has("name", P.neq(draw.text("tag")))
        .groupCount()
        .by("name")
        .unfold()
        .order()
        .by(Column.values, Order.desc)
        .by(Column.keys)
        .limit(10)
        .project("tag", "posts")
        .by(Column.keys)
        .by(Column.values);
  }

  private static Traversal<?, ?> recentLikers(Source s, Draw draw) {
    return person(s, draw)
        .in(CREATOR)
        .inE("likes")
        .group()
        .by(__.outV())
        .unfold()
        .map(
            __.select(Column.values)
                .unfold()
                .order()
                .by(DATE, Order.desc)
                .by(__.inV().id())
                .limit(1))
        .order()
        .by(DATE, Order.desc)
        .by(__.outV().id())
        .limit(20)
        .project("liker", "likeDate", "messageId", "content", "minutesLatency", "isNew")
        .by(named(__.outV()))
        .by(DATE)
        .by(__.inV().id())
        .by(__.inV().map(content()))
        .by(
            __.project("liked", "written")
                .by(DATE)
                .by(__.inV().values(DATE))
                .math("floor((liked - written) / 60000)"))
        .by(
            __.coalesce(
                __.outV().both(KNOWS).hasId(draw.text("person")).constant(false),
                __.constant(true)));
  }

  private static Traversal<?, ?> recommendations(Source s, Draw draw) {
    GraphTraversal<Vertex, Vertex> strangers =
        person(s, draw)
            .sideEffect(__.out("hasInterest").aggregate("interests"))
            .both(KNOWS)
            .aggregate("friends")
            .both(KNOWS)
            .dedup()
            .not(__.hasId(draw.text("person")))
            .where(P.without("friends"))
            .or(
                __.has("birthMonth", draw.get("month")).has("birthDayOfMonth", P.gte(21)),
                __.has("birthMonth", draw.get("nextMonth")).has("birthDayOfMonth", P.lt(22)));
    return named(strangers, "gender", "city", "score")
        .by("gender")
        .by(__.out("isLocatedIn").values("name"))
        .by(
            __.project("common", "posts")
                .by(
                    __.in(CREATOR)
                        .hasLabel("post")
                        .where(__.out("hasTag").where(P.within("interests")))
                        .count())
                .by(__.in(CREATOR).hasLabel("post").count())
                .math("2 * common - posts"))
        .order()
        .by(__.select("score"), Order.desc)
        .by(__.select("personId"))
        .limit(10);
  }

  private static Traversal<?, ?> referrals(Source s, Draw draw) {
    return circle(s, draw)
        .outE("workAt")
        .has("workFrom", P.lt(draw.get("year")))
        .where(__.inV().out("isLocatedIn").has("name", draw.text("country")))
        .order()
        .by("workFrom")
        .by(__.outV().id())
        .by(__.inV().values("name"), Order.desc)
        .limit(10)
        .project("person", "company", "workFrom")
        .by(named(__.outV()))
        .by(__.inV().values("name"))
        .by("workFrom");
  }

  private static Traversal<?, ?> experts(Source s, Draw draw) {
    return friends(s, draw)
        .as("friend")
        .in(CREATOR)
        .hasLabel("comment")
        .as("reply")
        .out("replyOf")
        .hasLabel("post")
        .out("hasTag")
        .where(
            __.out("hasType")
                .emit()
                .repeat(__.out("isSubclassOf"))
                .has("name", draw.text("tagClass")))
        .group()
        .by(__.select("friend"))
        .by(__.project("comment", "tag").by(__.select("reply")).by("name").fold())
        .unfold()
        .project("expert", "tags", "replies")
        .by(named(__.select(Column.keys)))
        .by(__.select(Column.values).unfold().select("tag").dedup().fold())
        .by(__.select(Column.values).unfold().select("comment").dedup().count())
        .order()
        .by(__.select("replies"), Order.desc)
        .by(__.select("expert").select("personId"))
        .limit(20);
  }

  private static Traversal<?, ?> distance(Source s, Draw draw) {
    return person(s, draw)
        .repeat(__.both(KNOWS).dedup())
        .until(__.hasId(draw.text("other")))
        .limit(1)
        .path()
        .count(Scope.local)
        .math("_ - 1")
        .fold()
        .coalesce(__.unfold(), __.constant(-1.0));
  }

  /**
   * Tries each length in turn, up to five. On a shortest path only neighbours know each other, so a
   * reply counts if it is to a friend on the path.
   */
  private static Traversal<?, ?> trustedPaths(Source s, Draw draw) {
    return s.g()
        .V(draw.text("other"))
        .both(KNOWS)
        .aggregate("near")
        .limit(1)
        .V(draw.text("person"))
        .as("start")
        .coalesce(paths(1, draw), paths(2, draw), paths(3, draw), paths(4, draw), paths(5, draw))
        .map(__.unfold().fold())
        .as("people")
        .project("path", "weight")
        .by(__.unfold().id().fold().conjoin(" "))
        .by(
            __.coalesce(
                __.unfold()
                    .as("writer")
                    .in(CREATOR)
                    .out("replyOf")
                    .where(
                        __.out(CREATOR).where(P.within("people")).both(KNOWS).where(P.eq("writer")))
                    .choose(__.hasLabel("post"), __.constant(1.0), __.constant(0.5))
                    .sum(),
                __.constant(0.0)))
        .order()
        .by(__.select("weight"), Order.desc)
        .by(__.select("path"));
  }

  private static Traversal<?, Path> paths(int length, Draw draw) {
    GraphTraversal<Vertex, Vertex> reached = __.start();
    for (int hop = 1; hop < length; hop++) {
      reached = reached.both(KNOWS);
    }
    return reached
        .where(P.within("near"))
        .both(KNOWS)
        .hasId(draw.text("other"))
        .path()
        .from("start");
  }

  private static Traversal<?, ?> latest(GraphTraversal<Vertex, Vertex> messages) {
    return messages
        .order()
        .by(DATE, Order.desc)
        .by(T.id)
        .limit(20)
        .project("author", "messageId", "content", DATE)
        .by(named(__.out(CREATOR)))
        .by(T.id)
        .by(content())
        .by(DATE);
  }

  private static GraphTraversal<Vertex, Vertex> person(Source s, Draw draw) {
    return s.g().V(draw.text("person"));
  }

  private static GraphTraversal<Vertex, Vertex> friends(Source s, Draw draw) {
    return person(s, draw).both(KNOWS);
  }

  /** The friends, and their friends. */
  private static GraphTraversal<Vertex, Vertex> circle(Source s, Draw draw) {
    return person(s, draw)
        .repeat(__.both(KNOWS))
        .emit()
        .times(2)
        .dedup()
        .not(__.hasId(draw.text("person")));
  }
}
