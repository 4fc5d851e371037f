package io.dorisgraph.internal.search.query;

import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Splits text into lower-case words and single Chinese characters, as Doris's parser 'unicode'
 * does. Nothing is stemmed or left out. Any run of Chinese characters is then a phrase.
 */
public final class WordAnalyzer extends Analyzer {
  /** The field of a document that holds its texts. */
  public static final String FIELD = "text";

  public static final WordAnalyzer INSTANCE = new WordAnalyzer();

  private static final ImmutableSet<String> UNSPACED =
      ImmutableSet.of(
          StandardTokenizer.TOKEN_TYPES[StandardTokenizer.IDEOGRAPHIC],
          StandardTokenizer.TOKEN_TYPES[StandardTokenizer.HIRAGANA]);

  private WordAnalyzer() {}

  /** Whether a token of this type is one character of a script that has no spaces between words. */
  static boolean isCharacter(String type) {
    return UNSPACED.contains(type);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    Tokenizer words = new StandardTokenizer();
    return new TokenStreamComponents(words, new Gaps(new LowerCaseFilter(words)));
  }

  /** No phrase goes on from one value to the next. */
  @Override
  public int getPositionIncrementGap(String field) {
    return 2;
  }

  /** Leaves a position free between two characters that punctuation or a space keeps apart. */
  private static final class Gaps extends TokenFilter {
    private final TypeAttribute type = addAttribute(TypeAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);

    /** Of the last token if that was a character, or else -1. */
    private int end = -1;

    Gaps(TokenStream input) {
      super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
      if (!input.incrementToken()) {
        return false;
      }
      boolean character = isCharacter(type.type());
      if (character && end >= 0 && end < offsets.startOffset()) {
        step.setPositionIncrement(step.getPositionIncrement() + 1);
      }
      end = character ? offsets.endOffset() : -1;
      return true;
    }

    @Override
    public void reset() throws IOException {
      super.reset();
      end = -1;
    }
  }
}
