package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.language.GremlinText;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.server.access.UsersFile;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.users.Grant;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Users' text comes back as it went in, wherever they can put it. */
class HostileTextTest {
  private static final ImmutableList<String> TEXTS =
      ImmutableList.of(
          "it's \"quoted\" `too` ''",
          "back\\slash \\' \\\\ \\u0041 \\",
          "'; DROP TABLE x; -- /* c */ # //",
          "100% %s _ ? $1 ${x} {fn x} *.a[0]",
          "\0\1\t\n\r\u001a\u007f\u0085\u2028",
          " 中文 עברית Ελλάς 😀 e\u0301 ");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void roundTrips(Databases.Engine engine) throws Exception {
    UsersFile users = new UsersFile(folder.resolve("users.json"));
    try (Databases databases = new Databases()) {
      DorisGraph graph = databases.open(engine, folder);
      TEXTS.forEach(
          text ->
              users.update(
                  all ->
                      all.put(
                          user(text),
                          Passwords.newUser(user(text), password(text))
                              .with(new Grant(Role.ADMIN, text, text)))));
      try (Served server =
          Served.start(
              Maps.toMap(TEXTS, text -> graph), Map.of("users", users.path().toString()))) {
        for (String text : TEXTS) {
          try (BulkLoad load = Database.of(graph).store().newLoad(text)) {
            load.addVertex(
                "loaded" + text,
                text,
                Attributes.NONE.with(text, List.of(StoredProperty.of("loaded" + text))),
                0);
            load.publish((origin, field) -> "");
          }
          Serializers format =
              TEXTS.indexOf(text) % 2 == 0 ? Serializers.GRAPHBINARY_V1 : Serializers.GRAPHSON_V3;
          Cluster cluster =
              server.connect(
                  options -> options.credentials(user(text), password(text)).serializer(format));
          exercise(
              AnonymousTraversalSource.traversal()
                  .with(DriverRemoteConnection.using(cluster, text))
                  .with("world", text)
                  .with("traceId", text),
              text);

          assertThat(overHttp(server, text)).isEqualTo(text);
        }
        assertThat(Databases.texts(graph, "SELECT trace_id FROM entity_event"))
            .hasSameElementsAs(TEXTS);
        assertThat(Databases.texts(graph, "SELECT created_by FROM entity_edge"))
            .hasSameElementsAs(Lists.transform(TEXTS, HostileTextTest::user));
      }
    }
  }

  private static void exercise(GraphTraversalSource g, String text) {
    String literal = GremlinText.quote(text);
    g.addV(text)
        .property(T.id, text)
        .property(text, text, text, text)
        .property("list", List.of(text, Map.of(text, text)))
        .as(text)
        .addE(text)
        .to(text)
        .property(T.id, text)
        .property(text, text)
        .iterate();
    DorisServices.createUniqueIndex(text, text, text).on(g).iterate();
    DorisServices.createView(text, "out(%1$s).has(%1$s, %1$s).out(%1$s)".formatted(literal))
        .on(g)
        .iterate();

    assertThat(g.V(text).elementMap().next())
        .isEqualTo(
            Map.of(
                T.id, text, T.label, text, text, text, "list", List.of(text, Map.of(text, text))));
    assertThat(g.V().has(text, text, text).out(text).has(text, text).out(text).id().toList())
        .containsExactly(text);
    assertThat(g.V(text).properties(text).values(text).toList()).containsExactly(text);
    assertThat(g.E(text).hasLabel(text).values(text).toList()).containsExactly(text);
    assertThat(
            g.V()
                .has(text, TextP.startingWith(text))
                .has(text, TextP.containing(text))
                .count()
                .next())
        .isOne();
    assertThat(
            g.V()
                .has(text, P.within(text, "x"))
                .project(text)
                .by(__.values(text).concat(text))
                .next())
        .isEqualTo(Map.of(text, text + text));
    assertThat(g.V().groupCount().by(text).next()).containsOnlyKeys(text, "loaded" + text);
    assertThat(g.mergeV(Map.of(T.label, text, text, text)).id().toList()).containsExactly(text);
    assertThat(DorisServices.shortestPathTo(text).labels(text).from(g.V(text)).toList()).hasSize(1);
    assertThat(DorisServices.schema().on(g).select("label").toSet()).containsExactly(text);
    assertThat(DorisServices.listIndexes().on(g).next())
        .containsEntry("name", text)
        .containsEntry("label", text)
        .containsEntry("keys", List.of(text));
    assertThat(DorisServices.listViews().on(g).next())
        .containsEntry("name", text)
        .containsEntry("rows", 1L);
    assertThatThrownBy(() -> g.addV(text).property(text, text).iterate())
        .hasMessageContaining("DUPLICATE_KEY");
    DorisServices.dropView(text).on(g).iterate();
    DorisServices.dropIndex(text).on(g).iterate();
  }

  /** The text as a literal of a script, a binding and an alias. */
  private static String overHttp(Served server, String text) throws IOException {
    JsonMapper json = new JsonMapper();
    String body =
        json.writeValueAsString(
            Map.of(
                "gremlin",
                    "g.with('world', %1$s).V(%1$s).has(%1$s, text).values(%1$s)"
                        .formatted(GremlinText.quote(text)),
                "bindings", Map.of("text", text),
                "aliases", Map.of("g", text)));
    String login =
        Base64.getEncoder().encodeToString((user(text) + ":" + password(text)).getBytes(UTF_8));
    String answer =
        Served.send(
                server
                    .request("/gremlin", "Authorization", "Basic " + login)
                    .POST(HttpRequest.BodyPublishers.ofString(body)))
            .body();
    return json.readTree(answer).at("/result/data/@value/0").asText(answer);
  }

  private static String user(String text) {
    return "u" + CharMatcher.javaIsoControl().removeFrom(text);
  }

  private static String password(String text) {
    return text.replace("\0", "");
  }
}
