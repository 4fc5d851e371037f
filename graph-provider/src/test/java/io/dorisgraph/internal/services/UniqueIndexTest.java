package io.dorisgraph.internal.services;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UniqueIndexTest extends GraphTest {
  private static final String CREATE =
      "g.call('dorisgraph.index.create', [type: 'unique', label: 'user', keys: %s])";

  @Test
  void refusesASecondVertexUntilItIsDropped() {
    commit("g.addV('user').property(id, 'ada').property('mail', 'a@x')");
    commit(CREATE.formatted("'mail'"));
    reopen();

    assertThatThrownBy(
            () -> commit("g.addV('note').addV('user').property(id, 'bob').property('mail', 'a@x')"))
        .hasMessageStartingWith("DUPLICATE_KEY")
        .hasMessageContainingAll("'ada'", "'bob'", "'mail' = 'a@x'", "'user_mail'");
    assertThat(g.V().count().next()).isOne();
    assertThat(DorisServices.listIndexes().on(g).next())
        .containsEntry("name", "user_mail")
        .containsEntry("keys", List.of("mail"));

    DorisServices.dropIndex("user_mail").on(g).iterate();
    commit("g.addV('user').property('mail', 'a@x')");
    reopen();
    assertThat(DorisServices.listIndexes().on(g).toList()).isEmpty();
  }

  @Test
  void takesValuesForEqualAsGremlinDoes() {
    commit(CREATE.formatted("'n'"));
    commit(
        "g.addV('user').property('n', 1).addV('user').property(list, 'n', 'x').property(list, 'n', 0.1d).property(list, 'n', 9007199254740992L)");

    for (String same : List.of("1", "1L", "1.0d", "0.1m", "'x'", "9007199254740992L")) {
      assertThatThrownBy(() -> commit("g.addV('user').property('n', " + same + ")"), same)
          .hasMessageStartingWith("DUPLICATE_KEY");
    }
    for (String other :
        List.of("'1'", "'X'", "true", "9007199254740993L", "null", "null", "NaN", "NaN", "[1]")) {
      commit("g.addV('user').property('n', " + other + ")");
    }
    commit("g.addV('user').addV('user').addV('robot').property('n', 1)");
    assertThat(g.V().count().next()).isEqualTo(14);
  }

  @Test
  void judgesOnlyTheOutcomeOfATransaction() {
    commit(CREATE.formatted("['first', 'last']"));
    commit("g.addV('user').property(id, 'a').property('first', 1).property('last', 1)");
    commit("g.addV('user').property(id, 'b').property('first', 1).property('last', 2)");

    commit("g.V('a').property('last', 2).V('b').property('last', 1)");
    commit(
        "g.V('a').drop().iterate(); g.addV('user').property(id, 'c').property('first', 1).property('last', 2)");

    assertThatThrownBy(() -> commit("g.V('b').property('last', 2)"))
        .hasMessageStartingWith("DUPLICATE_KEY");
    assertThatThrownBy(
            () -> commit("g.inject(1, 2).addV('user').property('first', 5).property('last', 5)"))
        .hasMessageStartingWith("DUPLICATE_KEY");
    assertThat(g.V().order().by("last").id().toList()).containsExactly("b", "c");
  }

  @Test
  void isNotMadeOverDuplicates() {
    commit(
        "g.addV('user').property(id, 'a').property('n', 7).addV('user').property(id, 'b').property('n', 7.0d)");

    assertThatThrownBy(() -> commit(CREATE.formatted("'n'")))
        .hasMessageStartingWith("DUPLICATE_KEY: the vertices 'a' and 'b'");
    assertThat(DorisServices.listIndexes().on(g).toList()).isEmpty();
  }

  @Test
  void holdsForALoadAndOnlyInItsWorld() {
    commit("g.addV('user').property('n', 0)");
    commit(CREATE.formatted("'n'"));

    assertThatThrownBy(() -> load("main", 1, 2, 1))
        .hasMessageContainingAll("DUPLICATE_KEY", "nothing was loaded");
    assertThatThrownBy(() -> load("main", 0, 3)).hasMessageStartingWith("DUPLICATE_KEY");
    load("main", 1, 2);
    load("other", 0, 0);

    assertThat(g.V().values("n").toList()).containsExactlyInAnyOrder(0, 1, 2);
  }

  @Test
  void holdsForATransactionThatBeganBeforeIt() {
    commit("g.addV('user').property('n', 0)");
    g.addV("user").property("n", 0).iterate();
    elsewhere(() -> DorisServices.createUniqueIndex("one", "user", "n").on(g).iterate());

    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("DUPLICATE_KEY");
  }

  @Test
  void saysWhatIsWrongWithItsParameters() {
    commit("g.addV('user').as('a').addE('knows').to('a')");
    commit(CREATE.formatted("'n'"));

    assertThatThrownBy(() -> commit(CREATE.formatted("'n'")))
        .hasMessageContaining("'user_n' already");
    for (String keys : List.of("[]", "['a', 'a']", "1", "'~id'")) {
      assertThatThrownBy(() -> commit(CREATE.formatted(keys))).hasMessageContaining("takes 'keys'");
    }
    assertThatThrownBy(() -> commit(CREATE.formatted("'n'").replace("user", "knows")))
        .hasMessageContaining("only edges");
    assertThatThrownBy(() -> DorisServices.dropIndex("none").on(g).next())
        .hasMessageContaining("no index 'none'");
  }

  private void load(String world, int... values) {
    try (BulkLoad load = store().newLoad(world)) {
      for (int value : values) {
        load.addVertex(
            UUID.randomUUID().toString(),
            "user",
            Attributes.NONE.with("n", List.of(StoredProperty.of(value))),
            0);
      }
      load.publish((origin, field) -> "");
    }
  }
}
