"""What a campaign is: state, tasks, actions, dice and views. Pure: no Django, I/O or clock."""
