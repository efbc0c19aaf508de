from game.ui.kit import Job


def test_another_job_can_take_some_steps_and_be_dropped():
    taken = []
    job = Job(taken.append(number) for number in range(3))
    helper = job.rest()
    next(helper)
    helper.close()
    job.advance(60)
    assert taken == [0, 1, 2]
    assert list(job.rest()) == []
