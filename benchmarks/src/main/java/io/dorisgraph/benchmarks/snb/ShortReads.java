package io.dorisgraph.benchmarks.snb;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** The seven short reads of SNB's Interactive workload. Ids break every tie, as texts. */
final class ShortReads {
  static final ImmutableList<Workload> ALL =
      ImmutableList.of(
          read("IS1 Profile of a person", "person", ShortReads::profile),
          read("IS2 Recent messages of a person", "person", ShortReads::recentMessages),
          read("IS3 Friends of a person", "person", ShortReads::friends),
          read(
              "IS4 Content of a message",
              "message",
              message ->
                  message.project("creationDate", "content").by("creationDate").by(content())),
          read("IS5 Creator of a message", "message", message -> named(message.out("hasCreator"))),
          read("IS6 Forum of a message", "message", ShortReads::forum),
          read("IS7 Replies of a message", "message", ShortReads::replies));

  private ShortReads() {}

  /** A message's text, or a photo's file. */
  static Traversal<?, ?> content() {
    return __.coalesce(__.values("content"), __.values("imageFile"));
  }

  /** A person's id and names, and further columns whose modulators the caller adds. */
  static GraphTraversal<?, Map<String, Object>> named(
      GraphTraversal<?, ?> person, String... others) {
    return person
        .project(
            "personId",
            Stream.concat(Stream.of("firstName", "lastName"), Stream.of(others))
                .toArray(String[]::new))
        .by(T.id)
        .by("firstName")
        .by("lastName");
  }

  private static Workload read(
      String name, String pool, Function<GraphTraversal<Vertex, Vertex>, Traversal<?, ?>> rest) {
    return Workload.of(
            name,
            Workload.Kind.INTERACTIVE,
            values -> Map.of(pool, values.fresh(pool)),
            (s, draw) -> rest.apply(s.g().V(draw.text(pool))))
        .inOrder();
  }

  private static Traversal<?, ?> profile(GraphTraversal<Vertex, Vertex> person) {
    return named(
            person, "birthday", "locationIP", "browserUsed", "cityId", "gender", "creationDate")
        .by("birthday")
        .by("locationIP")
        .by("browserUsed")
        .by(__.out("isLocatedIn").id())
        .by("gender")
        .by("creationDate");
  }

  private static Traversal<?, ?> recentMessages(GraphTraversal<Vertex, Vertex> person) {
    return person
        .in("hasCreator")
        .order()
        .by("creationDate", Order.desc)
        .by(T.id, Order.desc)
        .limit(10)
        .project("messageId", "content", "creationDate", "post")
        .by(T.id)
        .by(content())
        .by("creationDate")
        .by(post(__.start()).project("postId", "author").by(T.id).by(named(__.out("hasCreator"))));
  }

  private static Traversal<?, ?> friends(GraphTraversal<Vertex, Vertex> person) {
    return named(person.bothE("knows").as("friendship").otherV(), "since")
        .by(__.select("friendship").values("creationDate"))
        .order()
        .by(__.select("since"), Order.desc)
        .by(__.select("personId"));
  }

  private static Traversal<?, ?> forum(GraphTraversal<Vertex, Vertex> message) {
    return post(message)
        .in("containerOf")
        .project("forumId", "title", "moderator")
        .by(T.id)
        .by("title")
        .by(named(__.out("hasModerator")));
  }

  private static Traversal<?, ?> replies(GraphTraversal<Vertex, Vertex> message) {
    return message
        .as("message")
        .out("hasCreator")
        .as("author")
        .select("message")
        .in("replyOf")
        .order()
        .by("creationDate", Order.desc)
        .by(__.out("hasCreator").id())
        .by(T.id)
        .project("commentId", "content", "creationDate", "replyAuthor", "knows")
        .by(T.id)
        .by("content")
        .by("creationDate")
        .by(named(__.out("hasCreator")))
        .by(
            __.coalesce(
                __.out("hasCreator").both("knows").where(P.eq("author")).constant(true),
                __.constant(false)));
  }

  /** The post at the root of a message's thread. */
  private static GraphTraversal<Vertex, Vertex> post(GraphTraversal<Vertex, Vertex> message) {
    return message.until(__.hasLabel("post")).repeat(__.out("replyOf"));
  }
}
