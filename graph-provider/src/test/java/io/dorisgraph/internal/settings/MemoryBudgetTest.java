package io.dorisgraph.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  @Test
  void theSharesAddUpToTheSetting() {
    MemoryBudget budget = new MemoryBudget(1_000L << 20);

    assertThat(
            budget.prefetchBytes()
                + budget.indexBytes()
                + budget.operatorBytes()
                + budget.programBytes()
                + budget.cypherBytes()
                + budget.ingestionBytes()
                + budget.planBytes()
                + budget.resultBytes())
        .isEqualTo(budget.bytes());
  }

  @Test
  void withNoBudgetOnlyPrefetchingHasRoom() {
    MemoryBudget budget = new MemoryBudget(0);

    assertThat(budget.prefetchBytes()).isBetween(1L << 20, 32L << 20);
    assertThat(
            budget.indexBytes()
                + budget.operatorBytes()
                + budget.programBytes()
                + budget.ingestionBytes()
                + budget.planBytes()
                + budget.resultBytes())
        .isZero();
  }
}
