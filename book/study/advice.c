#include "book/study/advice.h"

#include "book/model/estimate.h"
#include "book/study/row.h"

typedef struct {
    const Book *book;
    const OpeningSequence *sequence;
    World world;
    Advice *advice;
    Question questions[BOOK_MAX_MOVES + 1]; /* one for each choice, then the situation itself */
} Adviser;

static void add_choice(Adviser *adviser, Choice choice, Situation at)
{
    Advice *advice = adviser->advice;
    adviser->questions[advice->choice_count] = (Question){ .rule = &adviser->sequence->rule, .at = at };
    advice->choices[advice->choice_count++] = choice;
}

static void add_moves(Adviser *adviser, Situation at)
{
    const OpeningRule *rule = &adviser->sequence->rule;
    const Branch *root = rule_tree_at(&adviser->world.tree, 0);
    RuleStep step = rule->steps[at.step];
    for (at.step++, at.branch = root->first_child; at.branch < root->first_child + root->child_count;
         at.branch++)
        if (rule_allows_branch(rule, step, &adviser->world.tree, at.branch))
            add_choice(adviser,
                       (Choice){ ACT_MOVE, .move = rule_tree_at(&adviser->world.tree, at.branch)->move }, at);
}

static void add_offers(Adviser *adviser, int end_step)
{
    for (int rank = 0; rank < adviser->world.branches[0].offer_count; rank++) {
        int offer = world_offer(&adviser->world, 0, rank);
        add_choice(adviser, (Choice){ ACT_OFFER, .move = rule_tree_at(&adviser->world.tree, offer)->move },
                   (Situation){ offer, end_step, 0 });
    }
}

static void add_choices(Adviser *adviser, Situation at)
{
    const OpeningRule *rule = &adviser->sequence->rule;
    RuleStep step = rule->steps[at.step];
    Situation next = { 0, at.step + 1, at.n };
    switch (step.kind) {
    case STEP_PLACE:
        add_moves(adviser, at);
        break;
    case STEP_OFFER:
        add_offers(adviser, at.step + 2);
        break;
    case STEP_DECLARE:
        for (next.n = 1; next.n <= step.size && next.n <= MOST_OFFERS_WEIGHED; next.n++)
            add_choice(adviser, (Choice){ ACT_DECLARE, CELL_NONE, .n = next.n }, next);
        break;
    case STEP_BRANCH: /* its first way starts with a swap */
        add_choice(adviser, (Choice){ ACT_OFFER, CELL_NONE, .n = rule->steps[at.step + step.size].size },
                   (Situation){ 0, at.step + step.size, 0 });
        next.step++;
        /* fall through */
    default:
        add_choice(adviser, (Choice){ ACT_STAY, .move = CELL_NONE }, next);
        add_choice(adviser, (Choice){ ACT_SWAP, .move = CELL_NONE }, next);
    }
}

static Merit merit_of(const Choice *choice)
{
    return (Merit){ choice->score, choice->value.value, choice->proof_nodes };
}

static void insert_choice(Advice *advice, Choice choice)
{
    int at = advice->choice_count++;
    for (; at && merit_is_higher(merit_of(&choice), merit_of(&advice->choices[at - 1])); at--)
        advice->choices[at] = advice->choices[at - 1];
    advice->choices[at] = choice;
}

static void rank_choices(Adviser *adviser)
{
    Advice *advice = adviser->advice;
    int count = advice->choice_count;
    advice->choice_count = 0;
    for (int i = 0; i < count; i++) {
        const Question *question = &adviser->questions[i];
        if (!question_is_answered(question))
            continue;
        Choice choice = advice->choices[i];
        bool holds_black = (advice->player == BLACK) != (choice.action == ACT_SWAP);
        choice.value = reported_answer(question);
        choice.offers = question->value.offered;
        choice.proof_nodes = rule_tree_at(&adviser->world.tree, question->value.leaf)->position.proof_nodes;
        choice.score = holds_black ? question->value.holder : 1 - question->value.holder;
        rule_tree_line(&adviser->world.tree, question->value.leaf, &choice.line);
        book_follow_best(adviser->book, &choice.line);
        insert_choice(advice, choice);
    }
}

static void advise_step(Adviser *adviser)
{
    Advice *advice = adviser->advice;
    Situation at = { 0, adviser->sequence->step, adviser->sequence->n };
    add_choices(adviser, at);
    Question *whole = &adviser->questions[advice->choice_count];
    *whole = (Question){ .rule = &adviser->sequence->rule, .at = at };
    world_answer(&adviser->world, adviser->questions, advice->choice_count + 1);
    if (adviser->sequence->rule.steps[at.step].kind == STEP_OFFER)
        advice->advised = whole->value.offered;
    rank_choices(adviser);
    if (!question_is_answered(whole))
        advice->lack = support_text(whole->value.support);
    else if (advice->choice_count < advice->advised)
        advice->lack = support_text(SUPPORT_FEW_OFFERS);
}

/* A choice whose worth is the book's own value after the move. */
static void add_plain_choice(Advice *advice, const Book *book, const MoveList *moves, Action action,
                             Cell move)
{
    Choice choice = { action, move, .line = *moves };
    choice.line.cells[choice.line.count++] = move;
    BookCursor at = book_find(book, choice.line.cells, choice.line.count);
    BookPosition position = book_position(book, &at);
    if (!position_has_evidence(&position)) {
        advice->lack = support_text(SUPPORT_UNSTUDIED);
        return;
    }
    choice.value = reported_estimate(position.estimate);
    choice.proof_nodes = position.proof_nodes;
    choice.score = advice->player == BLACK ? position.estimate.value : 1 - position.estimate.value;
    book_follow_best(book, &choice.line);
    insert_choice(advice, choice);
}

static void advise_ordinary_move(Advice *advice, const Book *book, const MoveList *moves)
{
    advice->player = moves->count % 2 ? WHITE : BLACK;
    MoveList best = *moves;
    book_follow_best(book, &best);
    if (best.count == moves->count) {
        advice->lack = support_text(SUPPORT_UNSTUDIED);
        return;
    }
    BookCursor at = book_find(book, moves->cells, moves->count);
    BookPosition position = book_position(book, &at);
    BookMove next[BOOK_MAX_MOVES];
    int count = book_moves(book, &at, BOOK_MOVES_DISTINCT, next);
    for (int i = 0; i < count; i++) {
        BookPosition child = book_node_position(book, next[i].node);
        if (position_is_candidate(&position, &child))
            add_plain_choice(advice, book, moves, ACT_MOVE, move_usual_form(&at.key, at.ply, next[i].cell));
    }
}

void advice_from_book(Advice *advice, const Book *book, const OpeningSequence *sequence)
{
    RuleStep step = sequence->rule.steps[sequence->step];
    *advice = (Advice){ .player = step.actor, .advised = 1 };
    if (step.kind == STEP_END) {
        advise_ordinary_move(advice, book, &sequence->moves);
    } else if (step.kind == STEP_PICK) {
        for (int i = 0; i < sequence->offer_count; i++)
            add_plain_choice(advice, book, &sequence->moves, ACT_KEEP, sequence->offers[i]);
    } else {
        Adviser adviser = { book, sequence, world_of(book, &sequence->moves), .advice = advice };
        advise_step(&adviser);
        world_free(&adviser.world);
    }
}

bool advice_is_outdone_by(const Advice *advice, uint64_t nodes)
{
    enum { LINES_SHARING = 8 }; /* the greatest search of a short study has about this part of its nodes */
    bool outdone = false;
    for (int i = 0; i <= advice->advised && i < advice->choice_count; i++) {
        const Choice *choice = &advice->choices[i];
        if (i == advice->advised && i > 0 && advice->choices[i - 1].score >= 1)
            break;
        outdone |= estimate_is_outdone_by(choice->value.estimate, nodes / LINES_SHARING);
    }
    return outdone;
}
